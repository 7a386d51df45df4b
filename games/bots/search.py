"""Trying each move in many guesses at the hidden tiles."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots import instinct
from games.bots.bits import Floats, Ints, tables_for
from games.bots.inference import evidence, guess_positions, known_position
from games.bots.playouts import Playouts
from games.bots.positions import Plays, Positions
from games.rules import End, Move, Opening, Placement, SeatView

TRIES_A_GUESS = 3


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


def real_choices(view: SeatView) -> list[Move]:
    """The legal moves without duplicates: only the first move with each `Effect` is kept."""
    choices: dict[Effect, Move] = {}
    for move in view.legal_moves:
        choices.setdefault(effect_of(view, move), move)
    return list(choices.values())


def instinct_ratings(view: SeatView, moves: list[Move]) -> Floats:
    """The instinct network's rating of each move."""
    plays = Plays(*np.array([(0, *_as_play(view, move)) for move in moves]).T)
    return instinct.rate_plays(known_position(view, evidence(view)), view.seat or 0, plays)


def try_moves(view: SeatView, moves: list[Move], rng: Random, *, guesses: int) -> Ints:
    """Play out each move in the same guessed deals. Returns points by side, move and guess."""
    generator = np.random.default_rng(rng.getrandbits(64))
    guessed = guess_positions(view, generator, size=guesses, tries=TRIES_A_GUESS * guesses)
    return (
        after_each_move(view, moves, guessed, generator).finish().reshape(-1, len(moves), guesses)
    )


def after_each_move(
    view: SeatView, moves: list[Move], guessed: Positions, rng: np.random.Generator
) -> Playouts:
    """A copy of the guessed positions for each move, with that move made."""
    guesses = len(guessed.turn)
    playouts = Playouts(guessed.taken(np.tile(np.arange(guesses), len(moves))), rng)
    for number, move in enumerate(moves):
        which = np.arange(number * guesses, (number + 1) * guesses)
        tile, ends = effect_of(view, move)
        playouts.make(view.seat or 0, Plays(which, *(np.full(guesses, n) for n in (tile, *ends))))
    return playouts
