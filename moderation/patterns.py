"""Patterns of results that look arranged, and of play that looks like an engine's."""

from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean
from typing import NamedTuple

LOPSIDED_RUN = 5
LOPSIDED_SCORE = 25
LOPSIDED_VICTIMS = 3
NEW_ACCOUNT = timedelta(days=7)

TEAM_WALKOUTS = 3
TEAM_WALKOUT_WINDOW = timedelta(days=7)

RECENT_GAMES = timedelta(days=30)
"""How far back "Annul all recent games" reaches."""


class Opponent(NamedTuple):
    player_id: int
    score: int
    forfeited: bool
    account_age: timedelta
    is_full_game: bool = True
    """False for a quick match, where a low score is normal and so is not suspicious."""

    @property
    def was_easy_prey(self) -> bool:
        was_routed = self.is_full_game and self.score < LOPSIDED_SCORE
        return self.account_age < NEW_ACCOUNT and (self.forfeited or was_routed)


class Result(NamedTuple):
    won: bool
    opponents: Sequence[Opponent]


def is_lopsided_run(latest: Sequence[Result]) -> bool:
    """Whether all `latest` games are easy wins over new accounts. One weak friend is not enough."""
    opponents = [opponent for result in latest for opponent in result.opponents]
    return (
        len(latest) >= LOPSIDED_RUN
        and all(result.won for result in latest)
        and all(opponent.was_easy_prey for opponent in opponents)
        and len({opponent.player_id for opponent in opponents}) >= LOPSIDED_VICTIMS
    )


class EngineLimit(NamedTuple):
    """The mean accuracy over a run of games that opens a report, and how the Club bot fares."""

    games: int
    limit: int
    club: float
    """Club's mean accuracy."""
    false_alarms: int
    """How many of `CAREERS` Club-level players were reported, each over `CAREER_GAMES` games."""


CAREERS, CAREER_GAMES = 10_000, 200
# By seats and teams. More seats mean fewer decisions a game, so they need a longer run.
# `python -m benchmarks.integrity` measures the last two figures.
ENGINE_LIMITS = {
    (2, False): EngineLimit(20, 93, 88.3, 10),
    (3, False): EngineLimit(40, 94, 88.7, 0),
    (4, False): EngineLimit(40, 95, 90.1, 14),
    (4, True): EngineLimit(40, 96, 90.2, 0),
}


def is_engine_like(latest: Sequence[int], usual: EngineLimit) -> bool:
    return len(latest) >= usual.games and fmean(latest) >= usual.limit
