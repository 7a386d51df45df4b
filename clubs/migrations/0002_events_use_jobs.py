"""An event's due time and failures move to its job."""

from typing import Any

from django.db import migrations


def queue_jobs(apps: Any, schema_editor: Any) -> None:
    events, jobs = (
        apps.get_model("clubs", "Event").objects,
        apps.get_model("realtime", "Job").objects,
    )
    for row in events.exclude(due_at=None).values("code", "due_at", "failures", "error"):
        jobs.create(kind="event", subject=row.pop("code"), **row)


def drop_jobs(apps: Any, schema_editor: Any) -> None:
    apps.get_model("realtime", "Job").objects.filter(kind="event").delete()


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial"), ("realtime", "0001_initial")]

    operations = [
        migrations.RunPython(queue_jobs, drop_jobs),
        migrations.AlterModelOptions(name="event", options={}),
        migrations.RemoveField(model_name="event", name="due_at"),
        migrations.RemoveField(model_name="event", name="error"),
        migrations.RemoveField(model_name="event", name="failures"),
    ]
