"""What every change to an event shares: the lock, the log, and scheduling the event's job."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import combinations

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from clubs.models import Club, Entry, Event, Format, Match, Verb
from clubs.refusals import Refusal
from clubs.selectors import Scoreboard
from realtime.jobs import cancel_job, queue_job

EVENT_JOB = "event"
"""The kind of job that does whatever an event does by itself, such as pairing a stage."""
REMIND_BEFORE = timedelta(minutes=15)
BETWEEN_STAGES = timedelta(seconds=20)


def check_director(club: Club, player: User) -> None:
    check_not_sanctioned(player)
    if not club.current_members.filter(player=player, is_director=True).exists():
        raise RefusedError(Refusal.NOT_DIRECTOR)


@contextmanager
def changing(event: Event | int, director: User | None = None) -> Iterator[Event]:
    """Lock an event for a change. Afterwards save it as a new version, and reschedule its job.

    The event is also ended or reopened, as its results require. A `director` must direct its club.
    A caller that needs a table's lock too must take that lock first.
    """
    with transaction.atomic():
        locked = Event.objects.select_for_update().get(pk=getattr(event, "pk", event))
        if director:
            check_director(locked.club, director)
        yield locked
        is_complete = not locked.matches.filter(result="").exists()
        is_over = is_complete and _has_no_stage_left(locked)
        locked.ended_at = (locked.ended_at or timezone.now()) if is_over else None
        locked.version += 1
        locked.save()
        if due_at := None if is_over else _next_due(locked, is_complete=is_complete):
            queue_job(EVENT_JOB, locked.code, due_at=due_at)
        else:
            cancel_job(EVENT_JOB, locked.code)


def log(
    event: Event,
    director: User | None,
    verb: Verb,
    entries: Iterable[int | None] = (),
    **facts: object,
) -> None:
    """Log a change. Entries are stored by id, so that a deleted account leaves no name here."""
    event.changes.create(director=director, verb=verb, facts=facts | {"entries": list(entries)})


def check_not_over(event: Event) -> None:
    if event.ended_at:
        raise RefusedError(Refusal.OVER)


def unseated(event: Event) -> QuerySet[Match]:
    """The online matches that are waiting for their tables."""
    waiting = event.matches.filter(result="", table=None)
    return waiting if event.is_online else waiting.none()


def unreminded(event: Event) -> QuerySet[Entry]:
    is_ahead = event.is_online and not event.paired and event.starts_at
    entries = event.entries.filter(is_reminded=False, is_withdrawn=False)
    return entries if is_ahead else entries.none()


def _has_no_stage_left(event: Event) -> bool:
    if event.stages is not None and event.paired >= event.stages:
        return True
    if event.format != Format.ROUND_ROBIN or not event.paired:
        return False
    staying = event.entries.filter(is_withdrawn=False, is_checked_in=True).values_list(
        "pk", flat=True
    )
    return Scoreboard(event).met >= set(map(frozenset, combinations(staying, 2)))


def _next_due(event: Event, *, is_complete: bool) -> datetime | None:
    now = timezone.now()
    if unseated(event).exists():
        return now
    if event.starts_at and event.starts_at > now and unreminded(event).exists():
        return event.starts_at - REMIND_BEFORE
    ready = event.entries.filter(is_withdrawn=False, is_checked_in=True)
    if not (event.pairs_itself and is_complete and ready[1:2].exists()):
        return None
    pause: timedelta = BETWEEN_STAGES * settings.MATADOR_PACE
    return now + pause if event.paired else event.starts_at
