"""Takes the names of accounts that are already deleted out of the admin's own log."""

from typing import Any

from django.db import migrations


def erase(apps: Any, schema_editor: Any) -> None:
    log = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="accounts", content_type__model="user"
    )
    for user in apps.get_model("accounts", "User").objects.filter(username__startswith="Deleted-"):
        log.filter(object_id=str(user.pk)).update(object_repr=user.username)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_former_names"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [migrations.RunPython(erase, migrations.RunPython.noop)]
