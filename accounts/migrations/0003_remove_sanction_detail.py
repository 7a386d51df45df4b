"""Apart from 0002, because PostgreSQL cannot alter a table whose rows have just been changed."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_sanction_facts")]

    operations = [migrations.RemoveField("sanction", "detail")]
