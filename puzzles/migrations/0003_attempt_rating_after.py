"""An attempt keeps the rating that it led to."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0002_the_search_becomes_a_job"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="rating_after",
            field=models.IntegerField(null=True),
        ),
    ]
