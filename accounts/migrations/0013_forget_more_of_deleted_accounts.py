"""Take the join date and the language from the accounts that earlier releases deleted."""

from datetime import UTC, datetime
from typing import Any

from django.db import migrations


def forget(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    deleted = users.filter(is_active=False, username__startswith="Deleted-")
    deleted.update(date_joined=datetime(1970, 1, 1, tzinfo=UTC), browser_language="en")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_tokens_and_bots")]

    operations = [migrations.RunPython(forget, migrations.RunPython.noop)]
