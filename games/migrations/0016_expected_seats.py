from typing import Any

from django.db import migrations, models


def name_no_block(apps: Any, schema_editor: Any) -> None:
    apps.get_model("games", "Departure").objects.filter(cause="kept_apart").update(cause="unable")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_fill_in_closing_secrets"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="is_expected",
            field=models.BooleanField(default=False, verbose_name="is expected"),
        ),
        migrations.AddField(
            model_name="seat",
            name="ran_out_of_time",
            field=models.BooleanField(default=False, verbose_name="ran out of time"),
        ),
        migrations.AlterField(
            model_name="departure",
            name="cause",
            field=models.CharField(
                choices=[
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("elsewhere", "Elsewhere"),
                    ("unable", "Unable"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="commitment",
            field=models.CharField(db_index=True, max_length=64, verbose_name="commitment"),
        ),
        migrations.RunPython(name_no_block, migrations.RunPython.noop),
    ]
