"""What an event does by itself: remind, pair, seat players, record results, and repeat weekly."""

import asyncio
from collections.abc import Collection
from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.refusals import RefusedError
from clubs.models import Event, Match
from clubs.selectors.scoreboard import entries_in
from clubs.services.bracket import draw_gaps
from clubs.services.changes import (
    EVENT_JOB,
    REMIND_BEFORE,
    changing,
    repeat_due,
    unreminded,
    unseated,
)
from clubs.services.repeating import repeat_weekly
from clubs.services.results import record, record_no_show
from clubs.services.stages import Draft, draft_stage, store_stage
from games.models import Origin, Outcome, Seat, Table
from games.services import TableOptions, UnseatableError, arranged_table
from notifications.kinds import Kind
from notifications.services import notify
from realtime.jobs import JobKind
from realtime.models import Job

# Moves share the database thread with these steps, so each step is short.
SEATED_AT_ONCE = 4
REMINDED_AT_ONCE = 5
RETRY_AFTER_REFUSAL = timedelta(seconds=30)


async def advance_event(job: Job) -> datetime | None:
    """Take the event's next automatic step.

    If that is refused, return the time to try again. If it succeeds and more is due, the change
    to the event queues this job again.
    """
    try:
        if draft := await database_sync_to_async(_prepare_next_step)(job.subject):
            draw = await asyncio.to_thread(draft.find)
            await database_sync_to_async(store_stage)(draft, draw, None)
    except RefusedError:
        # Usually someone has just changed the event, and the job they queued replaces this retry.
        return timezone.now() + RETRY_AFTER_REFUSAL
    except Event.DoesNotExist:
        pass
    return None


EVENT_JOBS = JobKind(EVENT_JOB, _("Event"), advance_event)


def _prepare_next_step(code: str) -> Draft | None:
    """Draft the next stage if it is due. Otherwise repeat, or seat a few matches and remind."""
    event, now = Event.objects.get(code=code), timezone.now()
    if (due_at := repeat_due(event)) and due_at <= now:
        repeat_weekly(event)
        return None
    is_ahead = event.starts_at is not None and event.starts_at > now and not event.paired
    if event.pairs_itself and not (is_ahead or event.matches.filter(has_result=False).exists()):
        return draft_stage(event)
    with changing(event) as locked:
        for match in unseated(locked)[:SEATED_AT_ONCE]:
            _seat(locked, match)
        for entry in unreminded(locked)[:REMINDED_AT_ONCE]:
            locked.entries.filter(pk=entry.pk).update(is_reminded=True)
            for player in entry.players:
                link = locked.get_absolute_url()
                notify(player.pk, Kind.EVENT_SOON, link, lasts=REMIND_BEFORE.total_seconds())
    return None


def _seat(event: Event, match: Match) -> None:
    entries = entries_in(match)
    sides = [[player for pk in side for player in entries[pk].players] for side in match.sides]
    options = TableOptions(event.rules, clock=event.clock, rated=event.rated)
    try:
        with transaction.atomic():
            match.table = arranged_table(
                sides=sides, options=options, home=event.get_absolute_url()
            )
    except UnseatableError as error:
        _record_absent(match, error.player_ids)
        draw_gaps(event, match)
    else:
        match.save()


def read_result(table: Table) -> None:
    """Copy a game's result to its match, after the game has ended, been annulled or restored."""
    matches = Match.objects.filter(table=table, is_typed=False)
    if table.origin != Origin.EVENT or (found := matches.first()) is None:
        return
    with changing(found.event_id) as event:
        for match in matches.all():
            if absent := _absent_seats(table):
                _record_absent(match, {seat.player_id for seat in absent})
            elif table.winner is None or table.annulled_at:
                record(match, (), winner=None)
            else:
                record(match, table.game.scores, winner=table.winner)
            draw_gaps(event, match)


def _record_absent(match: Match, player_ids: Collection[int | None]) -> None:
    entries = entries_in(match).values()
    absent = [one.pk for one in entries if any(p.player_id in player_ids for p in one.people)]
    record_no_show(match, absent)


def _absent_seats(table: Table) -> list[Seat]:
    """The players who left a table before its deal, never came to it, or never made a move."""
    if table.outcome == Outcome.MODERATED or table.annulled_at:
        return []
    if table.moves and table.outcome == Outcome.NO_SHOW:
        return [seat for seat in table.occupants if seat.number == table.game.round.turn]
    if table.moves:
        leavers = [seat for seat in table.occupants if seat.forfeited_at and not seat.has_moved]
        is_slow = table.time_control.is_slow
        return [seat for seat in leavers if is_slow and seat.side != table.winner]
    left = set(table.departures.values_list("player", flat=True))
    return [
        seat for seat in table.people if (seat.player_id in left if left else not seat.confirmed)
    ]
