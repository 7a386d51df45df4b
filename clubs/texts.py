"""Hooks that let moderation find and remove the text of a club, an event or a person."""

from django.db.models import F, Q, QuerySet

from accounts.models import User
from clubs.models import Club, Entry, Event, Person, Season
from games.hooks import Text, TextKind
from games.models import new_code
from realtime import stamps

REMOVED = "—"


def _club(slug: str, reader: User) -> Text | None:
    club = Club.objects.filter(slug=slug).first()
    if club is None or not club.is_seen_by(reader):
        return None
    words = "\n".join([club.name, club.description, *map(str, club.seasons.all())]).strip()
    return Text(str(club.pk), club.written_by, words, club.get_absolute_url())


def _event(code: str, reader: User) -> Text | None:
    event = Event.objects.filter(code=code).first()
    if event is None or not event.club.is_seen_by(reader):
        return None
    words = f"{event.name}\n{', '.join(map(str, _named_only_in(event)))}".strip()
    return Text(str(event.pk), event.written_by, words, event.get_absolute_url())


def _person(key: str, reader: User) -> Text | None:
    person = Person.objects.filter(pk=key).first() if key.isdecimal() and not key[18:] else None
    if person is None or person.written_by is None or not person.club.is_seen_by(reader):
        return None
    return Text(key, person.written_by, person.name, person.get_absolute_url())


def _remove_club(key: str) -> bool:
    """Remove a club's name, description and seasons' names, and its address, made from its name."""
    seasons = Season.objects.filter(club=int(key)).exclude(name=REMOVED).update(name=REMOVED)
    club = Club.objects.filter(pk=key).exclude(name=REMOVED, description="")
    return bool(club.update(name=REMOVED, description="", slug=f"club-{new_code()}") + seasons)


def _remove_event(key: str) -> bool:
    """Remove an event's name, and the typed names that belong to no other event."""
    if (event := Event.objects.select_for_update().filter(pk=key).first()) is None:
        return False
    Event.objects.filter(pk=key).update(name=REMOVED, version=F("version") + 1)
    stamps.mark_changed(event.club.topic)
    return _remove_names(_named_only_in(event)) or event.name != REMOVED


def _remove_person(key: str) -> bool:
    return _remove_names(Person.objects.filter(pk=key).exclude(name=""))


def _remove_names(people: QuerySet[Person]) -> bool:
    """Put a number in place of each typed name. Say whether any name was still there."""
    named = [person for person in people if person.name != f"#{person.pk}"]
    for person in named:
        Person.objects.filter(pk=person.pk).update(name=f"#{person.pk}")
        stamps.mark_changed(person.club.topic)
    return bool(named)


def _named_only_in(event: Event) -> QuerySet[Person]:
    here = Q(pk__in=event.entries.values("person")) | Q(pk__in=event.entries.values("partner"))
    others = Entry.objects.filter(event__club=event.club).exclude(event=event)
    typed = event.club.people.filter(here).exclude(name="").exclude(pk__in=others.values("person"))
    return typed.exclude(pk__in=others.exclude(partner=None).values("partner"))


KINDS = {
    "club": TextKind(_club, _remove_club),
    "event": TextKind(_event, _remove_event),
    "person": TextKind(_person, _remove_person),
}
