"""What moderation does when a guest signs up, or a player downloads or deletes their data."""

from typing import Any

from django.db.models import F

from accounts.models import User
from moderation.models import Concern, Report, Verb


def adopt(guest: User, player: User) -> None:
    """Move the reports by and about a guest to their account, merging any two open cases."""
    guest.reports.update(reporter=player)
    if player.is_staff or player.is_superuser:
        return
    if own := player.cases.filter(closed_at=None).first():
        Report.objects.filter(case__subject=guest, case__closed_at=None).update(case=own)
        guest.cases.filter(closed_at=None).delete()
    guest.cases.update(subject=player)
    guest.moderation_entries.update(player=player)


def export(player: User) -> dict[str, Any]:
    made = player.reports.values(
        "concern", "note", "created_at", about=F("case__subject__username")
    )
    return {"reports_made": list(made)}


def forget(player: User) -> None:
    """Erase a deleted player's names from reports and the log. Notes and reasons are kept."""
    Report.objects.filter(case__subject=player, concern=Concern.NAME).update(quote="")
    player.moderation_entries.filter(verb=Verb.RENAME).update(detail="")
