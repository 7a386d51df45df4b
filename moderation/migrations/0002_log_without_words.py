"""The log kept its details as English. Now it keeps codes and times, for any language."""

from typing import Any

from django.db import migrations

MEASURES = {
    "Warning": "warning",
    "Muted in chat": "mute",
    "Barred from rated play": "rated_bar",
    "Hidden from leaderboards": "hidden",
    "Suspended": "suspension",
    "Name changed": "renamed",
    "Message removed": "message_removed",
    "Rated play annulled": "annulled",
    "Game stopped": "aborted",
}


def without_words(verb: str, detail: str) -> str:
    if verb in {"warn", "mute", "bar", "hide", "suspend"}:
        return "" if detail == "permanent" else detail.removeprefix("until ")
    if verb in {"lift", "grant_appeal", "reject_appeal"}:
        return MEASURES.get(detail, detail)
    return detail.removeprefix("Case ") if verb == "close_case" else detail


def drop_words(apps: Any, schema_editor: Any) -> None:
    for entry in apps.get_model("moderation", "ModerationEntry").objects.all():
        entry.detail = without_words(entry.verb, entry.detail)
        entry.save(update_fields=["detail"])


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]

    operations = [migrations.RunPython(drop_words, migrations.RunPython.noop)]
