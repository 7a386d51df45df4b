"""Pairing a stage, and undoing a pairing. The slow search for pairs runs with no lock held."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.people.blocking import blocked_pairs
from accounts.refusals import RefusedError
from clubs import pairing
from clubs.look_ahead import Pair
from clubs.models import Event, Format, Match, Result, Verb
from clubs.refusals import Refusal
from clubs.selectors import Scoreboard
from clubs.services.changes import changing, check_director, check_not_over, log
from games.models import Outcome, Table
from games.services import end_game

NAMED_MATCHES = 6


class Draft(NamedTuple):
    """What is needed to pair a stage, read from one version of the event."""

    event: Event
    field: list[int]
    find: Callable[[], list[Pair]]
    """Computes the pairs. It is slow, but does not use the database."""


def pair_stage(*, event: Event, director: User, stage: int | None = None) -> None:
    """Pair the next stage. Giving its number as `stage` stops a double press from pairing two."""
    check_director(event.club, director)
    if stage not in {None, event.paired + 1}:
        raise RefusedError(Refusal.ALREADY_PAIRED)
    draft = draft_stage(event)
    store_stage(draft, draft.find(), director)


def draft_stage(event: Event) -> Draft:
    check_not_over(event)
    check_all_results_are_in(event)
    board = Scoreboard(event)
    if not (field := board.field)[1:]:
        raise RefusedError(Refusal.TOO_FEW)
    if event.format == Format.ROUND_ROBIN:
        return Draft(event, field, partial(pairing.round_robin, sorted(field), met=board.met))
    entry_of = {player.pk: entry for entry in field for player in board.entries[entry].players}
    history = {
        "met": board.met,
        "byes": [played.first for played in board.played if played.second is None],
        "apart": {frozenset(map(entry_of.__getitem__, pair)) for pair in blocked_pairs(entry_of)},
        "stages_left": (event.stages or 0) - event.paired,
    }
    wins = {entry.pk: row.wins for entry, row in board.standings}
    return Draft(event, field, lambda: pairing.swiss(field, wins, **history)[0])  # type: ignore[arg-type]


def store_stage(draft: Draft, pairs: list[Pair], director: User | None) -> None:
    with changing(draft.event, director) as event:
        if event.paired != draft.event.paired:
            raise RefusedError(Refusal.ALREADY_PAIRED)
        if event.version != draft.event.version:
            raise RefusedError(Refusal.CHANGED)
        event.paired, event.timer_ends_at = event.paired + 1, None
        alone = sorted(set(draft.field).difference(*pairs))
        unopposed = Result.FIRST if event.format == Format.SWISS else Result.REST
        Match.objects.bulk_create(
            Match(
                event=event,
                stage=event.paired,
                number=number,
                first_id=first,
                second_id=second,
                result="" if second else unopposed,
            )
            for number, (first, second) in enumerate([*pairs, *((e, None) for e in alone)], start=1)
        )
        log(event, director, Verb.PAIRED, stage=event.paired)


@transaction.atomic
def undo_stage(*, event: Event, director: User, stage: int) -> None:
    """Undo the last stage if play has not begun. Stop automatic pairing, which would redo it."""
    matches = event.matches.filter(stage=stage)
    tables = list(
        Table.objects.filter(pk__in=matches.values("table")).select_for_update().order_by("pk")
    )
    with changing(event, director) as locked:
        if stage != locked.paired or not stage:
            raise RefusedError(Refusal.NOTHING_TO_UNDO)
        has_begun = any(seat.has_moved for t in tables if t.is_live for seat in t.occupants)
        if has_begun or any(match.result or match.pad_rounds for match in matches if match.second):
            raise RefusedError(Refusal.HAS_RESULTS)
        waiting = list(Table.objects.live().filter(pk__in=matches.values("table")))
        matches.delete()
        for table in waiting:
            end_game(table=table, outcome=Outcome.CANCELLED)
        locked.paired, locked.pairs_itself, locked.timer_ends_at = stage - 1, False, None
        log(locked, director, Verb.UNPAIRED, stage=stage)


def check_all_results_are_in(event: Event) -> None:
    if missing := Scoreboard(event).matches(result=""):
        line = _("stage %(stage)d, table %(number)d (%(sides)s)")
        named = [line % {"stage": m.stage, "number": m.number, "sides": m} for m in missing]
        more = ["…"] * (len(named) > NAMED_MATCHES)
        raise RefusedError(Refusal.MISSING, matches="; ".join(named[:NAMED_MATCHES] + more))
