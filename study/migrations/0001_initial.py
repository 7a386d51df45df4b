"""Takes over the table of reviews, which `games` made."""

from typing import Any

from django.conf import settings
from django.db import migrations, models


def empty(apps: Any, schema_editor: Any) -> None:
    """Undo the app. Rows left behind would keep players and games from being deleted."""
    apps.get_model("study", "Review").objects.all().delete()
    apps.get_model("realtime", "Job").objects.filter(kind="review").delete()
    apps.get_model("games", "Seat").objects.update(accuracy=None, costliest=None)


REVIEW = migrations.CreateModel(
    name="Review",
    fields=[
        (
            "table",
            models.OneToOneField(
                on_delete=models.CASCADE,
                primary_key=True,
                related_name="review",
                serialize=False,
                to="games.table",
            ),
        ),
        ("rounds", models.PositiveSmallIntegerField()),
        ("rounds_done", models.PositiveSmallIntegerField(default=0)),
        ("rows", models.JSONField(default=list)),
        ("watched_at", models.DateTimeField(null=True)),
        ("worked_at", models.DateTimeField(null=True)),
        (
            "asked_by",
            models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
    ],
    options={"db_table": "games_review"},
)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0018_seats_that_await_an_answer"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[REVIEW]),
        migrations.RunPython(migrations.RunPython.noop, empty),
    ]
