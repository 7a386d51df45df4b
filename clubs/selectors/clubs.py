"""A club's coming events and its members' ratings, and the events that a player has entered."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from clubs.models import Club, Entry, Event, Venue
from games.models import Rating
from games.selectors import unlisted_players

LISTED_RATINGS = 100
OVERDUE_AFTER = timedelta(days=1)


def online_entries_of(player: User) -> QuerySet[Entry]:
    theirs = Q(person__in=player.people.all()) | Q(partner__in=player.people.all())
    return Entry.objects.filter(theirs, event__venue=Venue.ONLINE)


def coming(events: QuerySet[Event]) -> QuerySet[Event]:
    """The events that are under way or ahead, without those whose day passed unplayed."""
    overdue = Q(paired=0, starts_at__lt=timezone.now() - OVERDUE_AFTER)
    waiting = events.filter(ended_at=None).exclude(overdue)
    return waiting.order_by(F("starts_at").asc(nulls_first=True), "pk")


def members_ratings(club: Club, pool: str) -> QuerySet[Rating]:
    theirs = Rating.objects.filter(
        pool=pool, games__gt=0, player__in=club.current_members.values("player")
    )
    listed = theirs.exclude(player__in=unlisted_players()).select_related("player")
    return listed.order_by("-shown", "player")[:LISTED_RATINGS]


def with_winners(events: Iterable[Event]) -> list[tuple[Event, list[Entry]]]:
    listed = {event.pk: event for event in events}
    winners = Entry.objects.filter(event__in=listed, is_winner=True)
    found = list(winners.select_related("event", "person__player", "partner__player"))
    return [(event, [one for one in found if one.event_id == pk]) for pk, event in listed.items()]
