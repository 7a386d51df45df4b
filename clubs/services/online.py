"""What an online event does by itself: it reminds, pairs, seats, and reads its games' results."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.refusals import RefusedError
from clubs.models import Event, Match
from clubs.services.changes import REMIND_BEFORE, changing, unreminded, unseated
from clubs.services.results import record, record_no_show
from clubs.services.stages import Draft, draft_stage, store_stage
from games.models import Origin, Outcome, Table
from games.models.faults import describe
from games.services.seating.arranged import UnseatableError, arranged_table
from games.services.seating.tables import TableOptions
from notifications.kinds import Kind
from notifications.services import notify
from realtime.retries import back_off

INTERVAL = timedelta(seconds=1)
CLAIM = timedelta(seconds=30)
REMINDED_AT_ONCE = 5

logger = logging.getLogger(__name__)


async def attend_to_events() -> bool:
    """Do one small thing for the event that has been due longest, and say if there may be more."""
    if (event := await database_sync_to_async(_claim)()) is None:
        return False
    try:
        # A refusal means that someone has just changed the event, which set its next time.
        with suppress(RefusedError, Event.DoesNotExist):
            if draft := await database_sync_to_async(_attend)(event):
                pairs = await asyncio.to_thread(draft.find)
                await database_sync_to_async(store_stage)(draft, pairs, None)
    except Exception as error:
        logger.exception("Event %s could not go on", event.code)
        await Event.objects.filter(pk=event.pk).aupdate(
            failures=F("failures") + 1,
            error=describe(error),
            due_at=timezone.now() + back_off(event.failures + 1),
        )
    return True


def _claim() -> Event | None:
    now = timezone.now()
    due = Event.objects.filter(due_at__lte=now)
    event = due.order_by("due_at").first()
    is_ours = event and due.filter(pk=event.pk, version=event.version).update(due_at=now + CLAIM)
    return event if is_ours else None


def _attend(event: Event) -> Draft | None:
    """Seat one match, or remind a few entries, or else draft the stage that is due."""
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
    """Take a match's result from its game, which has ended, or been annulled or restored."""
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
