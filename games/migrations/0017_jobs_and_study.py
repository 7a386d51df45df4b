"""Stuck tables and waiting reviews become jobs. The study app takes over the reviews' table."""

from typing import Any

from django.db import migrations
from django.db.models import F


def queue_jobs(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("realtime", "Job").objects
    faults = apps.get_model("games", "Fault").objects.filter(version=F("table__version"))
    stuck = faults.values("version", "failures", "error", subject=F("table__code"))
    for row in stuck:
        jobs.create(kind="table", data={"version": row.pop("version")}, **row)
    reviews = apps.get_model("games", "Review").objects.filter(rounds_done__lt=F("rounds"))
    for row in reviews.values("due_at", "failures", "error", subject=F("table__code")):
        jobs.create(kind="review", **row)


class Migration(migrations.Migration):
    dependencies = [("games", "0016_expected_seats"), ("realtime", "0001_initial")]

    operations = [
        migrations.RunPython(queue_jobs),
        migrations.DeleteModel(name="Fault"),
        migrations.RemoveField(model_name="review", name="due_at"),
        migrations.RemoveField(model_name="review", name="error"),
        migrations.RemoveField(model_name="review", name="failures"),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Review")]),
    ]
