"""Trying each move in many guesses at the hidden tiles."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.bots import instinct
from games.bots.bits import BIT, Floats, Ints, ends_of
from games.bots.inference import evidence, guess_positions, known_position
from games.bots.playouts import Playouts
from games.bots.positions import Plays
from games.rules import DrawRule, End, Move, Opening, Placement, SeatView

TRIES_A_GUESS = 3


class Effect(NamedTuple):
    """The tile a move plays and the ends it leaves. Moves with equal effects are one choice."""

    tile: int
    """The tile's bit, or 0 for a draw or a pass."""
    ends: tuple[int, ...]


def effect_of(view: SeatView, move: Move) -> Effect:
    if not isinstance(move, Opening | Placement):
        return Effect(0, ())
    return Effect(BIT[move.tile], tuple(sorted(ends_of(view.train.after(move)))))


def real_choices(view: SeatView) -> list[Move]:
    """The legal moves without duplicates: only the first move with each `Effect` is kept."""
    choices: dict[Effect, Move] = {}
    for move in view.legal_moves:
        choices.setdefault(effect_of(view, move), move)
    return list(choices.values())


def instinct_ratings(view: SeatView, moves: list[Move]) -> Floats:
    """The instinct network's rating of each move. A draw must come last, and is rated lowest."""
    rows = []
    for move in moves:
        if isinstance(move, Opening | Placement):
            left, right = ends_of(view.train.after(move))
            is_left = isinstance(move, Placement) and move.end is End.LEFT
            ends = (left, right) if is_left else (right, left)
            rows.append((0, BIT[move.tile], *ends))
    position = known_position(view, evidence(view))
    ratings = instinct.rate_plays(position, view.seat or 0, Plays(*np.array(rows).T))
    return np.append(ratings, [ratings.min() - 1] * (len(moves) - len(rows))).astype(np.float32)


def try_moves(view: SeatView, moves: list[Move], rng: Random, *, guesses: int) -> Ints:
    """Play out each move in the same guessed deals. Returns points by side, move and guess."""
    generator, seat = np.random.default_rng(rng.getrandbits(64)), view.seat or 0
    guessed = guess_positions(view, generator, size=guesses, tries=TRIES_A_GUESS * guesses)
    positions = guessed.taken(np.tile(np.arange(guesses), len(moves)))
    playouts = Playouts(positions, generator)
    for number, move in enumerate(moves):
        which = np.arange(number * guesses, (number + 1) * guesses)
        tile, ends = effect_of(view, move)
        if tile:
            playouts.lay(seat, Plays(which, *(np.full(guesses, n) for n in (tile, *ends))))
        else:
            playouts.draw(seat, which)
            if view.rules.draw == DrawRule.UNTIL_PLAYABLE:
                playouts.take_turn(seat, which)
    points = playouts.finish((seat + 1) % view.rules.players)
    return points.reshape(-1, len(moves), guesses)
