"""Elo: which games count, and how far they move a rating."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from statistics import fmean

from games.rules import Rules
from games.rules.options import DUEL_SEATS

STARTING_RATING = 1500.0
SCALE = 400
NEWCOMER_GAMES = 20
NEWCOMER_K = 40
SETTLED_K = 20
QUICK_WEIGHT = 0.5
"""A quick match shows about half the skill of a full game, so its rating gap and K are halved."""
BOT_RATINGS = {
    "beginner": 1090.0,
    "casual": 1300.0,
    "club": 1570.0,
    "master": 1810.0,
    "grandmaster": 1880.0,
}
"""Fixed bot ratings, to the nearest ten, from duels with Casual in `benchmarks.tournament`."""


class Pool(StrEnum):
    DUEL = "duel"
    FREE_FOR_ALL = "ffa"
    TEAMS = "teams"
    SOLO = "solo"
    ENGINES = "engines"


@dataclass(frozen=True, slots=True)
class Entrant:
    """One player of a finished game, with their rating and number of games from before it."""

    rating: float
    games: int
    side: int
    points: int
    left_at: float | None = None
    """When the player forfeited, or None if they stayed. Only the order of the values matters."""

    @property
    def k(self) -> int:
        return NEWCOMER_K if self.games < NEWCOMER_GAMES else SETTLED_K

    @property
    def standing(self) -> tuple[float, int]:
        """Sort key, higher is better. Leavers rank last, earliest lowest; others go by points."""
        return (math.inf if self.left_at is None else self.left_at, self.points)


def pool_for(rules: Rules, *, bots: int = 0, of_engines: bool = False) -> Pool | None:
    """A game's rating pool, if any. `bots` counts built-in bots; engines are bot accounts."""
    if rules.has_house_rule:
        return None
    if of_engines:
        return Pool.ENGINES if rules.players == DUEL_SEATS else None
    if bots:
        return Pool.SOLO if rules.players == DUEL_SEATS else None
    if rules.teams:
        return Pool.TEAMS
    return Pool.DUEL if rules.players == DUEL_SEATS else Pool.FREE_FOR_ALL


def weight_of(rules: Rules) -> float:
    return QUICK_WEIGHT if rules.is_quick else 1


def expected_score(yours: float, theirs: float, weight: float = 1) -> float:
    return 1 / (1 + math.pow(10, weight * (theirs - yours) / SCALE))


def even_level(rating: float) -> str:
    """The bot level whose rating is nearest to this rating against bots, for the most even game.

    >>> even_level(STARTING_RATING), even_level(1400)
    ('club', 'casual')
    """
    return min(BOT_RATINGS, key=lambda level: abs(BOT_RATINGS[level] - rating))


def whole(rating: float) -> int:
    """Round a rating for display. Halves go up, whereas `round` takes them to the even number.

    >>> whole(1500.5), whole(1499.49)
    (1501, 1499)
    """
    return math.floor(rating + 0.5)


def rating_changes(
    pool: Pool, entrants: Sequence[Entrant], winner: int, weight: float = 1
) -> list[float]:
    if pool is Pool.TEAMS:
        return [weight * _team_change(entrant, entrants, winner, weight) for entrant in entrants]
    return [weight * _pairwise_change(entrant, entrants, weight) for entrant in entrants]


def stakes(
    pool: Pool, entrants: Sequence[Entrant], seat: int, weight: float = 1
) -> tuple[float, float]:
    """A seat's rating change if its side wins, and its change if its side comes last.

    >>> stakes(Pool.DUEL, [Entrant(1500, 0, 0, 0), Entrant(1500, 99, 1, 0)], seat=1)
    (10.0, -10.0)
    """
    side = entrants[seat].side

    def change(*, wins: bool) -> float:
        ended = [replace(other, points=(other.side == side) == wins) for other in entrants]
        return rating_changes(pool, ended, next(e.side for e in ended if e.points), weight)[seat]

    return change(wins=True), change(wins=False)


def _pairwise_change(entrant: Entrant, entrants: Sequence[Entrant], weight: float) -> float:
    """A player's rating change: the average of the Elo changes against each opponent."""
    return entrant.k * fmean(
        _pair_score(entrant, other) - expected_score(entrant.rating, other.rating, weight)
        for other in entrants
        if other.side != entrant.side
    )


def _pair_score(entrant: Entrant, other: Entrant) -> float:
    return 0.5 if entrant.standing == other.standing else float(entrant.standing > other.standing)


def _team_change(
    entrant: Entrant, entrants: Sequence[Entrant], winner: int, weight: float
) -> float:
    team = [other for other in entrants if other.side == entrant.side]
    expected = expected_score(
        fmean(other.rating for other in team),
        fmean(other.rating for other in entrants if other.side != entrant.side),
        weight,
    )
    stayed = entrant.left_at is None
    change = entrant.k * ((stayed and entrant.side == winner) - expected)
    was_left_alone = stayed and any(other.left_at is not None for other in team)
    return max(change, 0.0) if was_left_alone else change
