"""What every change to an event shares: the lock, the log, and scheduling the event's job."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from clubs.models import Club, Entry, Event, Format, Match, Verb
from clubs.pairing import round_robin
from clubs.refusals import Refusal
from clubs.selectors.clubs import OVERDUE_AFTER
from clubs.selectors.scoreboard import Scoreboard
from realtime import stamps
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
def changing_club(club: Club, director: User | None = None) -> Iterator[Club]:
    """Lock a club, to change its members, people or seasons. Take this lock before an event's."""
    with transaction.atomic():
        locked = Club.objects.select_for_update(no_key=True).get(pk=club.pk)
        if director:
            check_director(locked, director)
        stamps.mark_changed(locked.topic)
        yield locked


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
        is_complete = not locked.matches.filter(has_result=False).exists()
        _end_or_reopen(locked, is_complete=is_complete)
        locked.version += 1
        locked.save()
        stamps.mark_changed(locked.club.topic)
        times = (_next_step_due(locked, is_complete=is_complete), repeat_due(locked))
        if due_at := min(filter(None, times), default=None):
            queue_job(EVENT_JOB, locked.code, due_at=due_at)
        else:
            cancel_job(EVENT_JOB, locked.code)


def log(
    event: Event, director: User | None, verb: Verb, entries: Iterable[int] = (), **facts: object
) -> None:
    """Log a change. Entries are stored by id, so that a deleted account leaves no name here."""
    event.changes.create(director=director, verb=verb, facts=facts | {"entries": list(entries)})


def check_not_over(event: Event) -> None:
    if event.ended_at:
        raise RefusedError(Refusal.OVER)


def unseated(event: Event) -> QuerySet[Match]:
    """The online matches that are waiting for their tables."""
    waiting = event.matches.filter(has_result=False, table=None)
    return waiting if event.is_online else waiting.none()


def unreminded(event: Event) -> QuerySet[Entry]:
    is_ahead = event.is_online and not event.paired and event.starts_at
    entries = event.entries.filter(is_reminded=False, is_withdrawn=False)
    return entries if is_ahead else entries.none()


def repeat_due(event: Event) -> datetime | None:
    """When a weekly event makes the next one: when it ends, or else a day after its start."""
    if not (event.repeats_weekly and event.starts_at):
        return None
    return event.ended_at or event.starts_at + OVERDUE_AFTER


def _end_or_reopen(event: Event, *, is_complete: bool) -> None:
    if event.format == Format.ROUND_ROBIN and event.paired:
        board = Scoreboard(event)
        event.stages = event.paired + round_robin.stages_left(board.field, met=board.met)
    is_last = event.stages is not None and event.paired >= event.stages
    if is_complete and (is_last or event.is_stopped):
        event.ended_at = event.ended_at or timezone.now()
        event.day = event.shown_day
        _store_standings(Scoreboard(event))
    elif event.ended_at:
        event.ended_at = None
        event.entries.update(rank=None, is_winner=False)


def _store_standings(board: Scoreboard) -> None:
    placed = [(entry, row) for entry, row in board.standings if row.took_part]
    winners = board.winners
    for entry, row in placed:
        entry.rank, entry.wins, entry.difference = row.rank, row.wins, row.difference
        entry.is_winner = entry in winners
    board.event.entries.update(rank=None, is_winner=False)
    fields = ("rank", "wins", "difference", "is_winner")
    Entry.objects.bulk_update([entry for entry, _row in placed], fields)


def _next_step_due(event: Event, *, is_complete: bool) -> datetime | None:
    now = timezone.now()
    if event.ended_at:
        return None
    if unseated(event).exists():
        return now
    if event.starts_at and event.starts_at > now and unreminded(event).exists():
        return event.starts_at - REMIND_BEFORE
    if not (event.pairs_itself and is_complete and Scoreboard(event).has_enough_to_pair):
        return None
    pause: timedelta = BETWEEN_STAGES * settings.MATADOR_PACE
    return now + pause if event.paired else event.starts_at
