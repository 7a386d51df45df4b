"""This app's part of a player's data download, and of deleting their account."""

from typing import Any

from django.db.models import F

from accounts.models import User
from moderation.models import Concern, Report, Verb


def export(player: User) -> dict[str, Any]:
    made = player.reports.values(
        "concern", "note", "created_at", about=F("case__subject__username")
    )
    return {"reports_made": list(made)}


def forget(player: User) -> None:
    """Erase the player's names. What moderators and reporters wrote is kept."""
    Report.objects.filter(case__subject=player, concern=Concern.NAME).update(quote="")
    player.moderation_entries.filter(verb=Verb.RENAME).update(detail="")
