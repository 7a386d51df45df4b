"""What an online event does automatically: remind, pair, seat players, and record results."""

import asyncio
from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.refusals import RefusedError
from clubs.models import Event, Match
from clubs.services.changes import EVENT_JOB, REMIND_BEFORE, changing, unreminded, unseated
from clubs.services.results import record, record_no_show
from clubs.services.stages import Draft, draft_stage, store_stage
from games.models import Origin, Outcome, Table
from games.services import TableOptions, UnseatableError, arranged_table
from notifications.kinds import Kind
from notifications.services import notify
from realtime.jobs import JobKind
from realtime.models import Job

REMINDED_AT_ONCE = 5
RETRY_AFTER_REFUSAL = timedelta(seconds=30)


async def advance_event(job: Job) -> datetime | None:
    """Pair the event's next stage if it is due. Otherwise seat one match and send reminders.

    If that is refused, return the time to try again. If it succeeds and more is due, the change
    to the event queues this job again.
    """
    try:
        if draft := await database_sync_to_async(_prepare_next_step)(job.subject):
            pairs = await asyncio.to_thread(draft.find)
            await database_sync_to_async(store_stage)(draft, pairs, None)
    except RefusedError:
        # Usually someone has just changed the event, and the job they queued replaces this retry.
        return timezone.now() + RETRY_AFTER_REFUSAL
    except Event.DoesNotExist:
        pass
    return None


EVENT_JOBS = JobKind(EVENT_JOB, _("Event"), advance_event)


def _prepare_next_step(code: str) -> Draft | None:
    """Draft the next stage if it is due. Otherwise seat one match and remind a few entries."""
    event = Event.objects.get(code=code)
    is_ahead = event.starts_at is not None and event.starts_at > timezone.now() and not event.paired
    if event.pairs_itself and not (is_ahead or event.matches.filter(result="").exists()):
        return draft_stage(event)
    with changing(event) as locked:
        if match := unseated(locked).first():
            _seat(locked, match)
        for entry in unreminded(locked)[:REMINDED_AT_ONCE]:
            locked.entries.filter(pk=entry.pk).update(is_reminded=True)
            for player in entry.players:
                link = locked.get_absolute_url()
                notify(player.pk, Kind.EVENT_SOON, link, lasts=REMIND_BEFORE.total_seconds())
    return None


def _seat(event: Event, match: Match) -> None:
    sides = [entry.players for entry in (match.first, match.second) if entry]
    options = TableOptions(event.rules, clock=event.clock, rated=event.rated)
    try:
        with transaction.atomic():
            match.table = arranged_table(
                sides=sides, options=options, home=event.get_absolute_url()
            )
    except UnseatableError as error:
        record_no_show(match, error.sides)
    else:
        match.save()


def read_result(table: Table) -> None:
    """Copy a game's result to its match, after the game has ended, been annulled or restored."""
    matches = Match.objects.filter(table=table, is_typed=False)
    if table.origin != Origin.EVENT or (found := matches.first()) is None:
        return
    with changing(found.event_id):
        for match in matches.all():
            if absent := _absent_sides(table):
                record_no_show(match, absent)
            elif table.winner is None or table.annulled_at:
                record(match, (0, 0), winner=None)
            else:
                record(match, table.game.scores, winner=table.winner)


def _absent_sides(table: Table) -> set[int]:
    """The sides that left a table before its deal, never came to it, or never made a move."""
    if table.outcome == Outcome.MODERATED or table.annulled_at:
        return set()
    if table.moves and table.outcome == Outcome.NO_SHOW:
        return {table.rules.side_of(table.game.round.turn)}
    if table.moves:
        leavers = [seat for seat in table.occupants if seat.forfeited_at and not seat.has_moved]
        is_slow = table.time_control.is_slow
        return {seat.side for seat in leavers if is_slow and seat.side != table.winner}
    left = set(table.departures.values_list("player", flat=True))
    return {
        seat.side
        for seat in table.people
        if (seat.player_id in left if left else not seat.confirmed)
    }
