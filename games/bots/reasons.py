"""Reasons why another move was better than the move played. Only checkable facts are given."""

from enum import Enum, auto
from typing import NamedTuple

from games.bots.bits import tables_for
from games.bots.inference import evidence
from games.rules import Ending, Move, Opening, Placement, RoundResult, SeatView
from games.rules.options import DUEL_SEATS


class ReasonKind(Enum):
    LACKS = auto()
    """The better move leaves an end needing a half that the next seat certainly does not hold."""
    LACKED = auto()
    """The better move leaves an end needing a half that the next seat lacked when last stuck."""
    EARLY_MATADOR = auto()
    """The move played spends a matador before the boneyard is empty. The better one keeps it."""
    HEAVY_TILE = auto()
    """The better move sheds a heavy tile, which was still in hand when the round was blocked."""


class Reason(NamedTuple):
    kind: ReasonKind
    number: int = 0
    """For LACKS and LACKED, the half that the next seat is missing."""


def reason(view: SeatView, played: Move, better: Move, result: RoundResult | None) -> Reason | None:
    """The first reason, if any, why `better` beats `played`. `result` is how the round ended."""
    if not isinstance(played, Opening | Placement) or not isinstance(better, Opening | Placement):
        return None
    matadors = view.rules.set.matadors
    if played.tile in matadors and better.tile not in matadors and view.tiles_to_draw:
        return Reason(ReasonKind.EARLY_MATADOR)
    if lack := _lack(view, _needs(view, played), _needs(view, better)):
        return lack
    is_heavy = better.tile.pips > max(view.rules.set.total, played.tile.pips)
    was_blocked = result is not None and result.ended is Ending.BLOCKED
    if is_heavy and result and was_blocked and better.tile in result.hands[view.seat or 0]:
        return Reason(ReasonKind.HEAVY_TILE)
    return None


def next_seat(view: SeatView) -> int:
    return ((view.seat or 0) + 1) % view.rules.players


def _needs(view: SeatView, move: Opening | Placement) -> set[int]:
    return {half for end in view.train.after(move).needed for half in end}


def _lack(view: SeatView, played: set[int], better: set[int]) -> Reason | None:
    """A reason, if more of the halves needed after the better move are ones the next seat lacks."""
    tables = tables_for(view.rules.set)
    if view.rules.players == DUEL_SEATS and not view.tiles_to_draw:
        kind, missing = ReasonKind.LACKS, ~tables.mask_of(view.unseen)
    else:
        kind, missing = ReasonKind.LACKED, evidence(view)[next_seat(view)].last_stuck_on
    lacked = {
        half
        for half in played | better
        if not tables.mask_of(tile for tile in tables.tiles if half in tile) & ~missing
    }
    if len(better & lacked) > len(played & lacked):
        return Reason(kind, min(better & lacked - played))
    return None
