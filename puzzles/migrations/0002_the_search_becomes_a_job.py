"""The search for puzzles becomes a job, which is queued afresh when the stock is next checked."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [migrations.DeleteModel(name="Search")]
