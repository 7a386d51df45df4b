"""Pairing a stage, swapping two of its entries, and undoing it."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Event, Format, Match, Verb
from clubs.models.events import CHOOSE_THEIR_LENGTH
from clubs.pairing import knockout
from clubs.refusals import Refusal
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seeds import ranked_field
from clubs.services.changes import changing, check_director, check_not_over, log
from clubs.services.draws import Draw, Sides, drawing
from games.models import Outcome, Table
from games.services import end_game

NAMED_MATCHES = 6
WITH_BYES = (Format.SWISS, Format.KNOCKOUT)
"""The formats in which an entry with no opponent wins. In the others, it sits out."""


class Draft(NamedTuple):
    """What is needed to pair a stage, read from one version of the event."""

    board: Scoreboard
    find: Callable[[], Draw]
    """Computes the pairing. It is slow, so it is called with no lock held."""


def pair_stage(*, event: Event, director: User, stage: int | None = None) -> None:
    """Pair the next stage. Giving its number as `stage` stops a double press from pairing two."""
    check_director(event.club, director)
    if stage not in {None, event.paired + 1}:
        raise RefusedError(Refusal.ALREADY_PAIRED)
    draft = draft_stage(event)
    store_stage(draft, draft.find(), director)


def draft_stage(event: Event) -> Draft:
    check_not_over(event)
    check_all_results_are_in(board := Scoreboard(event))
    if not board.has_enough_to_pair:
        if event.has_bracket:
            raise RefusedError(Refusal.NOBODY_LEFT)
        refusal = Refusal.TOO_FEW_FOR_A_DRIVE if event.format == Format.DRIVE else Refusal.TOO_FEW
        raise RefusedError(refusal)
    return Draft(board, drawing(board, ranked_field(board)))


def store_stage(draft: Draft, draw: Draw, director: User | None) -> None:
    board = draft.board
    with changing(board.event, director) as event:
        if event.paired != board.event.paired:
            raise RefusedError(Refusal.ALREADY_PAIRED)
        if event.version != board.event.version:
            raise RefusedError(Refusal.CHANGED)
        if event.is_knockout and not event.paired:
            event.stages = knockout.stages_for(len(board.field))
        event.paired, event.timer_ends_at = event.paired + 1, None
        contests_first = sorted(draw.items(), key=lambda item: len(item[1]) == 1)
        Match.objects.bulk_create(
            new_match(board, sides, stage=event.paired, number=number, slot=slot)
            for number, (slot, sides) in enumerate(contests_first, start=1)
        )
        log(event, director, Verb.PAIRED, stage=event.paired)


def new_match(board: Scoreboard, sides: Sides, **place: object) -> Match:
    """A match that is not saved yet. A side's head start is the sum of its people's."""
    event, match = board.event, Match(event=board.event, sides=sides, **place)
    if not match.is_contest:
        match.has_result = True
        match.winner, match.points = (0, [0]) if event.format in WITH_BYES else (None, [])
    elif not event.is_online:
        people = ([one for pk in side for one in board.entries[pk].people] for side in sides)
        starts = (sum(person.head_start for person in side) for side in people)
        capped = [min(start, event.rules.target - 1) for start in starts]
        match.head_starts = capped if any(capped) else []
    return match


def undo_stage(*, event: Event, director: User, stage: int) -> None:
    """Undo the last stage if play has not begun. Stop automatic pairing, which would redo it."""
    with changing_games(event, director) as locked:
        if stage != locked.paired or not stage:
            raise RefusedError(Refusal.NOTHING_TO_UNDO)
        if has_begun(matches := Scoreboard(locked).stage(stage)):
            raise RefusedError(Refusal.HAS_RESULTS)
        discard(matches)
        locked.paired, locked.pairs_itself, locked.timer_ends_at = stage - 1, False, None
        if not locked.paired and locked.format not in CHOOSE_THEIR_LENGTH:
            locked.stages = None
        log(locked, director, Verb.UNPAIRED, stage=stage)


def swap_entries(*, event: Event, director: User, one: int, other: int, seen: str = "") -> None:
    """Swap two entries' places in the last stage. `seen` is its `fingerprint` on the screen."""
    with changing_games(event, director) as locked:
        board, swapped = Scoreboard(locked), {one: other, other: one}
        matches = board.stage(locked.paired)
        if locked.is_knockout and locked.paired > 1:
            raise RefusedError(Refusal.BRACKET_FIXED)
        if has_begun(matches):
            raise RefusedError(Refusal.SWAP_TOO_LATE)
        if seen and seen != fingerprint(matches):
            raise RefusedError(Refusal.PAIRING_CHANGED)
        sides = [side for match in matches for side in match.sides if swapped.keys() & set(side)]
        if not sides[1:]:
            raise RefusedError(Refusal.NOT_TWO_SIDES)
        touched = [match for match in matches if swapped.keys() & set(match.entry_ids)]
        new_sides = [[[swapped.get(pk, pk) for pk in s] for s in match.sides] for match in touched]
        met = {frozenset(m.entry_ids) for m in board.contests if m.stage < locked.paired}
        if locked.format == Format.ROUND_ROBIN and any(
            frozenset(chain(*s)) in met for s in new_sides
        ):
            raise RefusedError(Refusal.WOULD_MEET_AGAIN)
        # Each gets a new id, so that a result meant for the old pairing is refused.
        discard(touched)
        for match, own in zip(touched, new_sides, strict=True):
            place = {name: getattr(match, name) for name in ("stage", "number", "slot", "pad_code")}
            new_match(board, own, **place).save()
        log(locked, director, Verb.SWAPPED, (one, other), stage=locked.paired)


@contextmanager
def changing_games(event: Event, director: User) -> Iterator[Event]:
    """Lock an event for a change that may call off its games, whose tables must be locked first."""
    with transaction.atomic():
        Table.objects.live().filter(pk__in=event.matches.values("table")).lock()
        with changing(event, director) as locked:
            yield locked


def has_begun(matches: Iterable[Match]) -> bool:
    return any(
        match.has_result
        or match.pad_rounds
        or (match.table and match.table.is_live and any(s.has_moved for s in match.table.occupants))
        for match in matches
        if match.is_contest
    )


def discard(matches: Sequence[Match]) -> None:
    """Delete matches, and call off their games."""
    Match.objects.filter(pk__in=[match.pk for match in matches]).delete()
    for match in matches:
        if match.table and match.table.is_live:
            end_game(table=match.table, outcome=Outcome.CANCELLED)


def fingerprint(matches: Iterable[Match]) -> str:
    """A short text that changes when one of these matches is replaced, or its result changes."""
    return str(zlib.crc32(repr([(match.pk, match.score_text) for match in matches]).encode()))


def check_all_results_are_in(board: Scoreboard) -> None:
    if missing := board.missing:
        line = _("table %(number)d (%(sides)s)")
        named = [
            line % {"number": match.number, "sides": " \N{EN DASH} ".join(board.side_names(match))}
            for match in missing[:NAMED_MATCHES]
        ]
        more = ["…"] * (len(missing) > NAMED_MATCHES)
        raise RefusedError(Refusal.MISSING, matches="; ".join(named + more), match=missing[0].pk)
