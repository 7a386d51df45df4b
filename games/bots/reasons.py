"""Why one move is better than another: the largest thing that differs between their playouts."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from games.bots.trials import Trial, standard_error
from games.rules import DRAW, DrawRule, Move, Opening, Placement, SeatView, Tile

CLEAR_GAP = 3
"""A difference counts only if it is over this many standard errors."""
LEAST_CHANCE = 0.1
"""The least difference between two chances that can be said as "times in 10"."""
LEAST_LEAD_IN_BLOCKS = 0.2
"""A side wins most blocks if it wins this share of them more than it loses, as with 6 in 10."""
LEAST_HEAVIER = 2
LEAST_DRAWS = 0.2
POINTS_A_MISSED_TURN = 1.5
POINTS_A_MATADOR = 0.6
"""These two are in units of a matador's pips. They only decide which difference is the largest."""
OUTCOME_SHARE = 0.2
"""The pips at the end follow from all the other differences, so they count for less than those."""


class ReasonKind(StrEnum):
    """What the better move does. Stored reviews and `manage.py analyse` use these codes."""

    FEW_FIT = "few_fit"
    """The next seat is stuck more often, as fewer unseen tiles fit."""
    LACKED = "lacked"
    """The next seat is stuck more often, going by its earlier moves, though no fewer tiles fit."""
    MANY_DRAWS = "many_draws"
    """Where a seat draws until it can play, the next seat draws more tiles on its turn."""
    SHEDS = "sheds"
    """The tile is heavier, and the mover ends with fewer pips."""
    KEEPS_MATADOR = "keeps_matador"
    KEEPS_A_PLAY = "keeps_a_play"
    """The mover can play on their own next turn more often."""
    HELPS_PARTNER = "helps_partner"
    BLOCKS = "blocks"
    """The round blocks more often, and the mover's side wins most of those blocks."""
    AVOIDS_BLOCK = "avoids_block"
    OWN_PIPS = "own_pips"
    """The mover's side ends with fewer pips."""
    THEIR_PIPS = "their_pips"
    """The other sides end with more pips."""
    HEAVIER = "heavier"
    FEWER_FIT = "fewer_fit"
    MORE_FIT = "more_fit"
    """These three are plain counts: pips shed, unseen tiles that fit, and own tiles that fit. One
    is given only where the playouts are too few to show what follows from it."""
    SOLVED = "solved"
    """The endgame is counted out, and the figures are the two exact margins."""
    CLOSE = "close"
    """The best move, where no other move differs from it clearly."""
    ONLY = "only"
    """The only move, or one of several that come to the same thing."""


class Reason(NamedTuple):
    """A difference between two moves, with its figure after each of them."""

    kind: ReasonKind
    better: str = ""
    worse: str = ""
    after_better: float = 0
    after_worse: float = 0


def _own_pips(view: SeatView, trial: Trial) -> np.ndarray:
    pips: np.ndarray = trial.pips[view.rules.side_of(view.seat or 0) :: view.rules.sides].sum(
        axis=0
    )
    return pips


def _kept(view: SeatView, trial: Trial) -> set[Tile]:
    return set(view.hand).difference([getattr(trial.move, "tile", None)])


_FIGURES: dict[ReasonKind, Callable[[SeatView, Trial], ArrayLike]] = {
    ReasonKind.FEW_FIT: lambda view, trial: trial.is_next_stuck,
    ReasonKind.LACKED: lambda view, trial: trial.is_next_stuck,
    ReasonKind.MANY_DRAWS: lambda view, trial: trial.is_next_stuck * trial.draws_to_a_fit,
    ReasonKind.SHEDS: lambda view, trial: trial.pips[view.seat or 0],
    ReasonKind.HEAVIER: lambda view, trial: [_pips(trial.move)],
    ReasonKind.FEWER_FIT: lambda view, trial: [trial.unseen_that_fit],
    ReasonKind.MORE_FIT: lambda view, trial: [len(trial.fitting & _kept(view, trial))],
    ReasonKind.KEEPS_MATADOR: lambda view, trial: [
        len(view.rules.set.matadors & _kept(view, trial))
    ],
    ReasonKind.KEEPS_A_PLAY: lambda view, trial: trial.can_play_next[view.seat or 0],
    ReasonKind.HELPS_PARTNER: lambda view, trial: trial.can_play_next[(view.seat or 0) - 2],
    ReasonKind.BLOCKS: lambda view, trial: trial.blocks,
    ReasonKind.AVOIDS_BLOCK: lambda view, trial: trial.blocks,
    ReasonKind.OWN_PIPS: _own_pips,
    ReasonKind.THEIR_PIPS: lambda view, trial: trial.pips.sum(axis=0) - _own_pips(view, trial),
}


def measure(kind: ReasonKind, view: SeatView, trial: Trial) -> np.ndarray:
    """The figure that a kind of reason is about, in each of a move's playouts."""
    return np.asarray(_FIGURES[kind](view, trial), float)


class _Candidate(NamedTuple):
    kind: ReasonKind
    direction: int
    """1 if the better move should have the higher figure, and -1 if the lower."""
    least: float
    """The smallest difference that is worth saying."""
    points: Callable[[float], float]
    """Roughly how many points a difference is worth."""


def reason(view: SeatView, better: Trial, worse: Trial) -> Reason | None:
    """The clear difference between two moves that is worth the most points, if there is one."""
    found = []
    for kind, direction, least, points in _candidates(view, better, worse):
        one, other = measure(kind, view, better), measure(kind, view, worse)
        gaps = direction * (one - other)
        if (gap := gaps.sum() / len(gaps)) >= least and gap >= CLEAR_GAP * standard_error(gaps):
            found.append((points(gap), kind, one, other))
    if not found:
        return None
    _, kind, *figures = max(found, key=itemgetter(0, 1))
    means = (round(float(values.mean()), 2) for values in figures)
    return Reason(kind, str(better.move), str(worse.move), *means)


def _candidates(view: SeatView, better: Trial, worse: Trial) -> Iterator[_Candidate]:
    """The kinds of reason that could explain why these two moves differ."""
    unit = view.rules.set.total

    def missed_turns(gap: float) -> float:
        return gap * POINTS_A_MISSED_TURN * unit

    yield _Candidate(ReasonKind.OWN_PIPS, -1, 1, lambda gap: gap * OUTCOME_SHARE)
    yield _Candidate(ReasonKind.THEIR_PIPS, 1, 1, lambda gap: gap * OUTCOME_SHARE)
    yield _Candidate(ReasonKind.KEEPS_MATADOR, 1, 1, lambda gap: gap * POINTS_A_MATADOR * unit)
    yield _Candidate(ReasonKind.MORE_FIT, 1, 1, lambda gap: -1)
    if (heavier := _pips(better.move) - _pips(worse.move)) > 0:
        if worse.move != DRAW:
            yield _Candidate(ReasonKind.SHEDS, -1, 1, lambda gap: min(gap, heavier))
        if better.pips[view.seat or 0].mean() < worse.pips[view.seat or 0].mean():
            yield _Candidate(ReasonKind.HEAVIER, 1, LEAST_HEAVIER, lambda gap: 0)
    if (gain := _margin_of_blocks(better)) > 0:
        yield _Candidate(ReasonKind.BLOCKS, 1, LEAST_CHANCE, lambda gap: gap * gain)
    if (loss := _margin_of_blocks(worse)) < 0:
        yield _Candidate(ReasonKind.AVOIDS_BLOCK, -1, LEAST_CHANCE, lambda gap: gap * -loss)
    # After a draw by choice the turn may go on, so nobody knows what the next seat will face.
    if DRAW not in {better.move, worse.move}:
        fewer_fit = better.unseen_that_fit < worse.unseen_that_fit
        kind = ReasonKind.FEW_FIT if fewer_fit else ReasonKind.LACKED
        yield _Candidate(kind, 1, LEAST_CHANCE, missed_turns)
        yield _Candidate(ReasonKind.FEWER_FIT, -1, 1, lambda gap: 0)
        yield _Candidate(ReasonKind.KEEPS_A_PLAY, 1, LEAST_CHANCE, missed_turns)
        if view.rules.draw == DrawRule.UNTIL_PLAYABLE:
            yield _Candidate(ReasonKind.MANY_DRAWS, 1, LEAST_DRAWS, lambda gap: gap * unit / 2)
        if view.rules.teams:
            yield _Candidate(ReasonKind.HELPS_PARTNER, 1, LEAST_CHANCE, missed_turns)


def _pips(move: Move) -> int:
    return move.tile.pips if isinstance(move, Opening | Placement) else 0


def _margin_of_blocks(trial: Trial) -> float:
    """The mean margin of the playouts that block. It is 0 unless most clearly go the same way."""
    if (blocked := trial.blocks.sum()) < 1:
        return 0
    margin = float(trial.block_margin.sum() / blocked)
    lead = np.sign(margin) * trial.block_wins
    is_most = lead.sum() / blocked >= LEAST_LEAD_IN_BLOCKS
    return margin if is_most and lead.mean() > CLEAR_GAP * standard_error(lead) else 0
