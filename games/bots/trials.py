"""What happens in the playouts of each move: the figures that grades and reasons are made from."""

from typing import NamedTuple

import numpy as np

from games.bots.bits import Flags, Ints
from games.bots.inference import guess_positions
from games.bots.positions import Positions, margins
from games.bots.search import after_each_move
from games.rules import Move, SeatView

MOST_PLAYOUTS = 2000
WORK = 1_400_000
"""The most playouts times the square of the tiles still to be played, which is what they cost."""
FEWEST_GUESSES = 30
GUESSES = 1000
"""How many deals are guessed. All show whether the next seat can play, and some are played out."""
TRIES = 4000


class Trial(NamedTuple):
    """One move, played out in every guess at the hidden tiles. The last axis is the guess."""

    move: Move
    points: Ints
    """Each side's points for the round."""
    margin: np.ndarray
    """The mover's side's points, minus the average of the other sides' points."""
    pips: Ints
    """The pips that each seat ends with."""
    can_play_next: Flags
    """For each seat, whether it gets another turn, and has a tile that fits on that turn."""
    is_blocked: Flags
    is_next_stuck: Flags
    """Whether nothing in the next seat's hand fits, in each of the `GUESSES`."""
    draws_to_a_fit: Ints
    """In each of the `GUESSES`, how many tiles must be drawn to reach one that fits."""


def guess_hands(view: SeatView, rng: np.random.Generator) -> Positions:
    """The deals that the analysis takes to be likely, given all that the seat has seen."""
    return guess_positions(view, rng, size=GUESSES, tries=TRIES, heeds_lead=True)


def playouts_within_budget(unplayed_tiles: int) -> int:
    return min(MOST_PLAYOUTS, WORK // unplayed_tiles**2)


def run_trials(view: SeatView, moves: list[Move], seed: int) -> list[Trial]:
    """Play each move out in the same guessed deals. The same view and seed give the same trials."""
    rng = np.random.default_rng([seed % 2**64, len(view.history)])
    budget = playouts_within_budget(len(view.hand) + len(view.unseen))
    guesses = max(budget // max(len(moves), 2), FEWEST_GUESSES)
    guessed = guess_hands(view, rng)
    played_out = guessed.taken(np.arange(guesses) * GUESSES // guesses)
    playouts = after_each_move(view, moves, played_out, rng)
    next_hands = guessed.hands[((view.seat or 0) + 1) % view.rules.players]
    fitting = playouts.positions.fitting(np.arange(len(moves)) * guesses)
    points, hands = playouts.finish(), playouts.positions.hands
    columns = (
        points,
        margins(points, view.rules.side_of(view.seat or 0)),
        guessed.tables.pips(hands),
        playouts.can_play_next,
        hands.all(axis=0),
        (fitting[:, None] & next_hands).ravel() == 0,
        _draws_to_a_fit(view, guessed, fitting).ravel(),
    )
    by_move = (np.split(column, len(moves), axis=-1) for column in columns)
    return [Trial(*row) for row in zip(moves, *by_move, strict=True)]


def _draws_to_a_fit(view: SeatView, guessed: Positions, fitting: Ints) -> Ints:
    """For each mask in `fitting` and each guess, the draws that it takes to get such a tile."""
    in_order = guessed.boneyard[view.rules.reserve : view.boneyard_size][::-1]
    misses = np.logical_and.accumulate(fitting[:, None, None] & in_order == 0, axis=1).sum(axis=1)
    draws: Ints = np.minimum(misses + 1, view.tiles_to_draw)
    return draws


def standard_error(values: np.ndarray) -> float:
    """The standard error of the mean of `values`."""
    return float(values.std() / np.sqrt(max(len(values) - 1, 1)))
