"""Simulates players of known strength, to measure ranking, drift and quick matches' bias.

Each round, every player plays one game against others chosen at random. The site's own
`rating_changes` rates it. The baseline is plain Elo with one K for everybody.
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random
from statistics import correlation, fmean

from benchmarks.report import print_table
from games.policy import elo
from games.policy.elo import Entrant, Pool

PLAYERS = 600
SPREAD = 120
"""The standard deviation of true strength, in rating points."""
CHECKPOINTS = (5, 20, 50, 200, 1000)
SEATS = {Pool.DUEL: 2, Pool.FREE_FOR_ALL: 4, Pool.TEAMS: 4, Pool.SOLO: 1}
HABITS = {"full games only": 0, "half and half": 0.5, "quick matches only": 1}
"""The share of a player's games that are quick."""
TURNOVER = 0.005
"""The share of players replaced by newcomers each round, in the drift runs."""


@dataclass
class Player:
    strength: float
    rating: float = elo.STARTING_RATING
    games: int = 0


def newcomer(rng: Random) -> Player:
    return Player(rng.gauss(elo.STARTING_RATING, SPREAD))


def play(
    pool: Pool,
    table: list[Player],
    rng: Random,
    *,
    one_k: bool = False,
    tells: float = 1,
    weight: float = 1,
) -> None:
    """Simulate and rate a game. Gumbel noise on each side's strength gives exactly Elo's odds.

    `tells` is the share of the gap in strength that affects the result. `weight` scales the
    ratings' changes.
    """
    if pool is Pool.SOLO:
        bot = rng.choice(list(elo.BOT_RATINGS.values()))
        table = [*table, Player(bot, bot)]
    sides = 2 if pool is Pool.TEAMS else len(table)
    shown = [
        tells * fmean(player.strength for player in table[side::sides])
        - math.log(rng.expovariate(1)) * elo.SCALE / math.log(10)
        for side in range(sides)
    ]
    places = [sorted(shown).index(value) for value in shown]
    entrants = [
        Entrant(p.rating, elo.NEWCOMER_GAMES if one_k else p.games, n % sides, places[n % sides])
        for n, p in enumerate(table)
    ]
    changes = elo.rating_changes(pool, entrants, shown.index(max(shown)), weight)
    for player, change in zip(table, changes, strict=True):
        player.rating += change
        player.games += 1


def season(
    pool: Pool, seed: int, *, one_k: bool = False, turnover: float = 0
) -> Iterator[list[Player]]:
    """Yields the players at each checkpoint."""
    rng = Random(seed)
    players = [newcomer(rng) for _ in range(PLAYERS)]
    for games in range(1, CHECKPOINTS[-1] + 1):
        players = [newcomer(rng) if rng.random() < turnover else player for player in players]
        rng.shuffle(players)
        for start in range(0, PLAYERS, SEATS[pool]):
            play(pool, players[start : start + SEATS[pool]], rng, one_k=one_k)
        if games in CHECKPOINTS:
            yield players


def rank_agreement(players: list[Player]) -> str:
    """Spearman's correlation between rating and strength."""

    def ranks(values: list[float]) -> list[int]:
        order = sorted(values)
        return [order.index(value) for value in values]

    ratings, strengths = [p.rating for p in players], [p.strength for p in players]
    return f"{correlation(ranks(ratings), ranks(strengths)):.2f}"


def drift(pool: Pool, seed: int, turnover: float) -> str:
    *_, players = season(pool, seed, turnover=turnover)
    return f"{fmean(player.rating - player.strength for player in players):+.1f}"


def biases(seed: int, *, tells: float, weight: float) -> list[str]:
    """For each habit, the mean of rating minus strength for its weaker and its stronger players.

    All play in one duel pool. It is measured over a season's second half, relative to the pool.
    """
    rng, rounds = Random(seed), CHECKPOINTS[-1]
    players = [(newcomer(rng), share) for share in HABITS.values() for _ in range(PLAYERS)]
    errors: dict[tuple[float, bool], list[float]] = defaultdict(list)
    for number in range(rounds):
        queues: list[list[Player]] = [[], []]
        for player, share in rng.sample(players, len(players)):
            queues[rng.random() < share].append(player)
            if number >= rounds / 2:
                is_strong = player.strength > elo.STARTING_RATING
                errors[share, is_strong].append(player.rating - player.strength)
        for queue, terms in zip(queues, ({}, {"tells": tells, "weight": weight}), strict=True):
            for pair in zip(queue[::2], queue[1::2], strict=False):
                play(Pool.DUEL, list(pair), rng, **terms)
    level = fmean(chain(*errors.values()))
    return [
        ", ".join(f"{fmean(errors[share, strong]) - level:+.0f}" for strong in (False, True))
        for share in HABITS.values()
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    rows = [
        [
            pool,
            *map(rank_agreement, season(pool, seed)),
            drift(pool, seed, 0),
            drift(pool, seed, TURNOVER),
        ]
        for pool in Pool
        if pool is not Pool.ENGINES
    ]
    rows.append(["duel, one K", *map(rank_agreement, season(Pool.DUEL, seed, one_k=True)), "", ""])
    print_table(["Pool", *(f"{n} games" for n in CHECKPOINTS), "Drift", "With turnover"], rows)
    mixes = [
        (1, 1),
        (elo.QUICK_WEIGHT, 1),
        *((tells, elo.QUICK_WEIGHT) for tells in (0.5, 0.4, 0.6)),
    ]
    rows = [[tells, weight, *biases(seed, tells=tells, weight=weight)] for tells, weight in mixes]
    print_table(["A quick match tells", "Is rated at", *HABITS], rows)


if __name__ == "__main__":
    main()
