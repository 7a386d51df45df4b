"""Finding puzzles in games between bots, without Django. docs/puzzles.md gives the method."""

import math
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from games.bots import beginner, greedy_weight, real_choices
from games.policy import SCALE
from games.rules import ALL_TILES, Game, Move, Placement, Record, RecordedRound, Rules, SeatView
from puzzles.proofs import after_defence, winning_moves

FEWEST_CHOICES = 3
MOST_TILES = 7
"""The most tiles in either hand. More would take two rows on a phone, and be too hard to solve."""
GREEDY_MISSES_PER_HIT = 2
"""How many puzzles Greedy's first move must get wrong for each that it gets right.

Some are let through, or a solver could always rule Greedy's move out.
"""
CARELESS_RATING = 1100
"""The assumed rating of a careless player: half their moves are Greedy's, and half are random."""
HIGHEST_RATING = 2200

Odds = Callable[[Game], dict[Move, float]]


class Found(NamedTuple):
    record: Record
    solution: Move
    rating: float


def mine(count: int, seed: int) -> list[Found]:
    """Find `count` puzzles, each from a different round. The same seed gives the same puzzles."""
    return list(islice(puzzles(Random(seed)), count))


def puzzles(rng: Random) -> Iterator[Found]:
    misses = 0
    while True:
        deck = tuple(rng.sample(ALL_TILES, len(ALL_TILES)))
        for game in _open_endgames(Game(Rules()).dealt(deck), rng):
            if (solution := _solution(game)) is None:
                continue
            is_greedys = solution in _greedy_odds(game)
            if is_greedys and misses < GREEDY_MISSES_PER_HIT:
                continue
            misses += -GREEDY_MISSES_PER_HIT if is_greedys else 1
            moves = tuple(turn.move for turn in game.round.history)
            yield Found(
                Record(game.rules, (RecordedRound(moves, deck=deck),)), solution, _rate(game)
            )
            break


def _open_endgames(game: Game, rng: Random) -> Iterator[Game]:
    while not (round_ := game.round).ended:
        if not round_.boneyard and max(map(len, round_.hands)) <= MOST_TILES:
            yield game
        moves = round_.legal_moves
        game = game.after(beginner(SeatView.to_act(game), rng) if moves[1:] else moves[0])


def _solution(game: Game) -> Move | None:
    """The only winning move, or None if there is no such move or it would be too easy to find."""
    if len(game.round.legal_moves) < FEWEST_CHOICES:
        return None
    if len(real_choices(SeatView.to_act(game))) < FEWEST_CHOICES:
        return None
    wins = winning_moves(game)
    if len(wins) != 1 or after_defence(game, wins[0]).round.ended:
        return None
    return wins[0] if _chance(game, _greedy_odds) < 1 else None


def _rate(game: Game) -> float:
    """A new puzzle's rating: the one at which Elo predicts the careless player's success rate."""
    chance = _chance(game, _careless_odds)
    return min(CARELESS_RATING + SCALE * math.log10(1 / chance - 1), HIGHEST_RATING)


def _chance(game: Game, odds_of: Odds) -> float:
    """The chance that a player who picks moves by `odds_of` plays a winning move at every turn."""
    if game.round.ended:
        return 1
    odds, wins = odds_of(game), winning_moves(game)
    return math.fsum(odds[m] * _chance(after_defence(game, m), odds_of) for m in wins if m in odds)


def _greedy_odds(game: Game) -> dict[Move, float]:
    weights = {
        m: greedy_weight(m.tile, game.rules.set)
        for m in game.round.legal_moves
        if isinstance(m, Placement)
    }
    heaviest = [move for move, weight in weights.items() if weight == max(weights.values())]
    return dict.fromkeys(heaviest, 1 / len(heaviest))


def _careless_odds(game: Game) -> dict[Move, float]:
    moves, greedy = game.round.legal_moves, _greedy_odds(game)
    return {move: (greedy.get(move, 0) + 1 / len(moves)) / 2 for move in moves}
