"""A table now stores its rules as one value."""

from typing import Any

from django.db import migrations, models

import games.models.tables

COLUMNS = ("players", "teams", "draw", "target", "free_draw", "crosswise", "round_limit")


def join_columns(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("games", "Table").objects
    for columns in list(tables.values(*COLUMNS).distinct()):
        values = {name: value for name, value in columns.items() if value is not None}
        tables.filter(**columns).update(rule_values=values)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_seats_that_await_an_answer")]

    # The columns are dropped by the next migration, as PostgreSQL cannot alter a table in the
    # transaction that has just updated its rows.
    operations = [
        migrations.AddField(
            model_name="table",
            name="rule_values",
            field=models.JSONField(
                default=games.models.tables.standard_rule_values,
                editable=False,
                verbose_name="rules",
            ),
        ),
        migrations.RunPython(join_columns),
    ]
