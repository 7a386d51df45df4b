"""Hooks that let moderation find and remove the text of a club or an event."""

from django.db.models import F

from accounts.models import User
from clubs.models import Club, Event
from games.hooks import Text, TextKind
from games.models import new_code

REMOVED = "—"


def _club(slug: str, reader: User) -> Text | None:
    club = Club.objects.filter(slug=slug).first()
    if club is None or not (club.is_open or club.member(reader)):
        return None
    words = f"{club.name}\n{club.description}".strip()
    return Text(str(club.pk), club.written_by, words, club.get_absolute_url())


def _event(code: str, reader: User) -> Text | None:
    event = Event.objects.filter(code=code).first()
    if event is None or not (event.club.is_open or event.club.member(reader)):
        return None
    typed = [name for names in event.entries.values_list("names", flat=True) for name in names]
    words = f"{event.name}\n{', '.join(typed)}".strip()
    return Text(str(event.pk), event.written_by, words, event.get_absolute_url())


def _remove_club(key: str) -> bool:
    """Remove a club's name and description, and its address, which was made from the name."""
    club = Club.objects.filter(pk=key).exclude(name=REMOVED, description="")
    return bool(club.update(name=REMOVED, description="", slug=f"club-{new_code()}"))


def _remove_event(key: str) -> bool:
    """Remove an event's name, and put numbers in place of any names that were typed in."""
    if (event := Event.objects.select_for_update().filter(pk=key).first()) is None:
        return False
    was_there = event.name != REMOVED
    for number, entry in enumerate(event.entries.filter(player=None), start=1):
        was_there |= entry.names != (names := [f"#{event.pk}.{number}"])
        event.entries.filter(pk=entry.pk).update(names=names)
    Event.objects.filter(pk=key).update(name=REMOVED, version=F("version") + 1)
    return was_there


CLUBS, EVENTS = TextKind(_club, _remove_club), TextKind(_event, _remove_event)
