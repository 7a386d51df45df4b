"""What happens in the playouts of each move: the figures that grades and reasons are made from.

Where Grandmaster's networks have learned the rules, they make the playouts. Elsewhere Master's
instinct does.
"""

import math
from typing import NamedTuple

import numpy as np

from games.bots.bits import Flags, Ints
from games.bots.chances import chances_around, winning_chances
from games.bots.inference import guess_positions
from games.bots.network.history import History
from games.bots.network.networks import networks_for
from games.bots.network.search import Effort, guess_deals, look_ahead, steadied
from games.bots.playouts import Playouts
from games.bots.positions import Positions, margins
from games.bots.search import fits_after, make_each_move, spread_over
from games.rules import Move, SeatView, Tile
from games.rules.options import DUEL_SEATS, TEAM_SEATS

GUESSES = 1000
"""How many deals `guess_hands` makes."""
EFFORTS = {
    DUEL_SEATS: Effort(guesses=140, playouts=150, turns=0),
    TEAM_SEATS: Effort(guesses=400, playouts=500, turns=2),
}
"""The effort with the networks, whose playouts stop just before the mover's next turn."""
MOST_PLAYOUTS = 2000
"""This and the constants below are for the playouts that instinct makes."""
WORK = 1_400_000
"""The most playouts times the square of the tiles still to be played, which is what they cost."""
TRIES = 4000
LEAST_KEPT = 0.25
"""The least share of the gaps between moves that is kept, so that the moves keep their order."""


class Trial(NamedTuple):
    """One move, played out in guesses at the hidden tiles. The last axis of an array is the guess.

    Where a playout ends early, the figures for the end of the round are the critic's forecast.
    """

    move: Move
    fitting: frozenset[Tile]
    """Every tile of the set that fits after the move."""
    unseen_that_fit: int
    margin: np.ndarray
    """The mover's side's points, minus the average of the other sides' points."""
    chance: np.ndarray
    """The mover's chance of winning the game."""
    pips: np.ndarray
    """The pips that each seat ends with."""
    blocks: np.ndarray
    block_wins: np.ndarray
    block_margin: np.ndarray
    """These three are as in a `Forecast`, for the mover's side."""
    can_play_next: Flags
    """For each seat, whether it gets another turn, and has a tile that fits on that turn."""
    is_next_stuck: Flags
    """Whether nothing in the next seat's hand fits, in every guess, played out or not."""
    draws_to_a_fit: Ints
    """In every guess, how many tiles must be drawn to reach one that fits."""


def guess_hands(view: SeatView, rng: np.random.Generator) -> Positions:
    """The deals that the analysis takes to be likely, given all that the seat has seen."""
    if networks := networks_for(view.rules):
        return guess_deals(view, History(view, networks), rng, GUESSES)
    return guess_positions(view, rng, size=GUESSES, tries=TRIES, heeds_lead=True)


def playouts_within_budget(unplayed_tiles: int) -> int:
    return min(MOST_PLAYOUTS, WORK // unplayed_tiles**2)


def run_trials(view: SeatView, moves: list[Move], seed: int) -> list[Trial]:
    """Play each move out in the same guessed deals. The same view and seed give the same trials."""
    rng = np.random.default_rng([seed % 2**64, len(view.history)])
    if networks := networks_for(view.rules):
        history = History(view, networks)
        guessed = guess_deals(view, history, rng, EFFORTS[view.rules.players].guesses)
        columns = _by_network(view, history, moves, guessed, rng)
    else:
        guessed = guess_hands(view, rng)
        columns = _by_instinct(view, moves, guessed, rng)
    unseen, fitting = view.unseen, [fits_after(view, move) for move in moves]
    masks = np.array([guessed.tables.mask_of(tiles) for tiles in fitting])
    next_hands = guessed.hands[((view.seat or 0) + 1) % view.rules.players]
    rows = zip(
        moves,
        fitting,
        [len(tiles.intersection(unseen)) for tiles in fitting],
        *(np.moveaxis(c.reshape(*c.shape[:-1], len(moves), -1), -2, 0) for c in columns),
        masks[:, None] & next_hands == 0,
        _draws_to_a_fit(view, guessed, masks),
        strict=True,
    )
    return [Trial(*row) for row in rows]


def _by_network(
    view: SeatView,
    history: History,
    moves: list[Move],
    guessed: Positions,
    rng: np.random.Generator,
) -> tuple[np.ndarray, ...]:
    """A trial's arrays from `margin` to `can_play_next`, with the moves one after another."""
    effort = EFFORTS[view.rules.players]
    forecast, playouts = look_ahead(view, history, moves, guessed, effort=effort, rng=rng)
    own = forecast.for_seat(view.seat or 0)
    blocks = (own.blocks.clip(0, 1), own.block_wins, own.block_margin)
    chances = chances_around(view, own.margin, own.spread)
    margin = steadied(own.margin.reshape(len(moves), -1), history.ratings(moves)).ravel()
    return margin, chances, forecast.pips.clip(0), *blocks, playouts.can_play_next


def _by_instinct(
    view: SeatView, moves: list[Move], guessed: Positions, rng: np.random.Generator
) -> tuple[np.ndarray, ...]:
    """The same as `_by_network`, from playouts that go on to the end of the round."""
    budget = playouts_within_budget(len(view.hand) + len(view.unseen))
    playouts = Playouts(spread_over(guessed, len(moves), budget), rng)
    make_each_move(view, moves, playouts)
    points, hands = playouts.finish(), playouts.positions.hands
    margin = margins(points, view.rules.side_of(view.seat or 0))
    is_blocked = np.asarray(hands.all(axis=0))
    blocks = (is_blocked, is_blocked * np.sign(margin), is_blocked * margin)
    chances, pips = winning_chances(view, points[:, None])[0], guessed.tables.pips(hands)
    margin = _without_luck(margin.reshape(len(moves), -1)).ravel()
    return margin, chances, pips, *blocks, playouts.can_play_next


def _without_luck(margins: np.ndarray) -> np.ndarray:
    """Draw the moves' margins together, by the share of their spread that luck alone would give.

    Otherwise, where the playouts are few, moves that are equally good would seem far apart.
    `margins` is indexed by move and guess.
    """
    usual = margins.mean(axis=0)
    gaps = margins - usual
    luck, spread = gaps.var(axis=1).mean() / gaps.shape[1], gaps.mean(axis=1).var()
    drawn_in: np.ndarray = usual + gaps * max(1 - luck / spread if spread else 1, LEAST_KEPT)
    return drawn_in


def _draws_to_a_fit(view: SeatView, guessed: Positions, fitting: Ints) -> Ints:
    """For each mask in `fitting` and each guess, the draws that it takes to get such a tile."""
    in_order = guessed.boneyard[view.rules.reserve : view.boneyard_size][::-1]
    misses = np.logical_and.accumulate(fitting[:, None, None] & in_order == 0, axis=1).sum(axis=1)
    draws: Ints = np.minimum(misses + 1, view.tiles_to_draw)
    return draws


def standard_error(values: np.ndarray) -> float:
    """The standard error of the mean of `values`."""
    size = len(values)
    gaps = values - values.sum() / size
    return math.sqrt(gaps @ gaps / (size * max(size - 1, 1)))
