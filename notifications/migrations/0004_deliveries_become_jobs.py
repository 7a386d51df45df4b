"""Each mail or push that is queued, or has failed, becomes a job."""

from typing import Any

from django.db import migrations


def queue_jobs(apps: Any, schema_editor: Any) -> None:
    jobs = apps.get_model("realtime", "Job").objects
    for row in apps.get_model("notifications", "Delivery").objects.order_by("pk").values():
        data = {
            "mail": row["mail"],
            "notification": row["notification_id"],
            "subscription": row["subscription_id"],
        }
        jobs.create(
            kind=row["channel"],
            data={name: value for name, value in data.items() if value is not None},
            **{name: row[name] for name in ("created_at", "due_at", "failures", "error")},
        )


class Migration(migrations.Migration):
    dependencies = [("notifications", "0003_longer_links"), ("realtime", "0001_initial")]

    operations = [
        migrations.RunPython(queue_jobs),
        migrations.DeleteModel(name="Delivery"),
    ]
