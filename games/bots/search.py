"""Trying each move in many guesses at the hidden tiles."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

import numpy as np

from games.bots import instinct
from games.bots.bits import Floats, Ints, tables_for
from games.bots.inference import evidence, guess_positions, known_position
from games.bots.playouts import Playouts
from games.bots.positions import Plays, Positions
from games.rules import End, Move, Opening, Placement, SeatView, Tile

TRIES_A_GUESS = 3
FEWEST_GUESSES = 30


class Effect(NamedTuple):
    """The tile a move plays and the ends it leaves. Moves with equal effects are one choice."""

    tile: int
    """The tile's bit, or 0 for a draw or a pass."""
    ends: tuple[int, ...]


def effect_of(view: SeatView, move: Move) -> Effect:
    tile, *ends = _as_play(view, move)
    return Effect(tile, tuple(sorted(ends)))


def _as_play(view: SeatView, move: Move) -> tuple[int, int, int]:
    """A move as a row of `Plays`: its tile, the end that it leaves, and the other end."""
    tables = tables_for(view.rules.set)
    if not isinstance(move, Opening | Placement):
        return 0, *tables.ends_of(view.train)
    left, right = tables.ends_of(view.train.after(move))
    if isinstance(move, Placement) and move.end is End.LEFT:
        return tables.bit[move.tile], left, right
    return tables.bit[move.tile], right, left


def moves_by_effect(view: SeatView) -> list[list[Move]]:
    """The legal moves, grouped by their `Effect`."""
    groups = defaultdict(list)
    for move in view.legal_moves:
        groups[effect_of(view, move)].append(move)
    return list(groups.values())


def real_choices(view: SeatView) -> list[Move]:
    """The legal moves without duplicates: only the first move with each `Effect` is kept."""
    return [moves[0] for moves in moves_by_effect(view)]


def fits_after(view: SeatView, move: Move) -> frozenset[Tile]:
    """Every tile of the set that fits the train once this move is made."""
    return (view.train.after(move) if isinstance(move, Opening | Placement) else view.train).fitting


def fitting_after(view: SeatView, move: Move) -> int:
    """How many unseen tiles fit the train once this move is made."""
    return len(fits_after(view, move).intersection(view.unseen))


def as_plays(view: SeatView, moves: list[Move]) -> Plays:
    """The moves as plays in the first position of a batch."""
    return Plays(*np.array([(0, *_as_play(view, move)) for move in moves]).T)


def instinct_ratings(view: SeatView, moves: list[Move]) -> Floats:
    """The instinct network's rating of each move."""
    position = known_position(view, evidence(view))
    return instinct.rate_plays(position, view.seat or 0, as_plays(view, moves))


def try_moves(view: SeatView, moves: list[Move], rng: Random, *, guesses: int) -> Ints:
    """Play out each move in the same guessed deals. Returns points by side, move and guess."""
    generator = np.random.default_rng(rng.getrandbits(64))
    guessed = guess_positions(view, generator, size=guesses, tries=TRIES_A_GUESS * guesses)
    playouts = Playouts(guessed.taken(np.tile(np.arange(guesses), len(moves))), generator)
    make_each_move(view, moves, playouts)
    return playouts.finish().reshape(-1, len(moves), guesses)


def spread_over(guessed: Positions, moves: int, playouts: int) -> Positions:
    """The same evenly spaced guesses once for each move, to make about `playouts` in all."""
    each = max(playouts // max(moves, 2), FEWEST_GUESSES)
    return guessed.taken(np.tile(np.arange(each) * len(guessed.turn) // each, moves))


def make_each_move(view: SeatView, moves: list[Move], playouts: Playouts) -> None:
    """Share the positions equally among the moves, in order, and make each move in its share."""
    which = np.arange(len(playouts.positions.turn))
    effects = [(tile, *ends) for tile, ends in (effect_of(view, move) for move in moves)]
    columns = np.repeat(effects, len(which) // len(moves), axis=0).T
    playouts.make(view.seat or 0, Plays(which, *columns))
