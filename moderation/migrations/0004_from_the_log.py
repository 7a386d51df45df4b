"""Recovers from the log what only it knew: former names, and which games an annulment covered."""

import hashlib
from typing import Any

from django.db import migrations

LOOK_ALIKES = (("-", ""), ("_", ""), ("0", "o"), ("1", "l"), ("i", "l"), ("rn", "m"), ("vv", "w"))


def digest(name: str) -> str:
    name = name.lower()
    for written, read in LOOK_ALIKES:
        name = name.replace(written, read)
    return hashlib.sha256(name.encode()).hexdigest()


def recover(apps: Any, schema_editor: Any) -> None:
    log = apps.get_model("moderation", "ModerationEntry").objects
    for entry in log.filter(verb="rename").exclude(detail=""):
        apps.get_model("accounts", "FormerName").objects.create(
            digest=digest(entry.detail.partition(" → ")[0]),
            owner_id=entry.player_id,
            released_at=entry.created_at,
        )
    for sanction in apps.get_model("accounts", "Sanction").objects.filter(facts__has_key="games"):
        entries = log.filter(
            verb="annul_recent", player=sanction.player_id, created_at__lte=sanction.created_at
        )
        if entry := entries.order_by("pk").last():
            sanction.facts["tables"] = entry.detail.split()
            sanction.save(update_fields=["facts"])


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_former_names"), ("moderation", "0003_more_verbs")]

    operations = [migrations.RunPython(recover, migrations.RunPython.noop)]
