"""Penalties for leaving other players waiting.

A no-show or an abandoned rated game is a strike. The first is free, the second brings a warning,
and each later one a longer pause from rated play. Each finished game removes part of a strike.
"""

import math
from datetime import timedelta

WARNING_STRIKES = 2
PAUSE_STRIKES = 3
MOST_STRIKES = 10
FIRST_PAUSE = timedelta(minutes=10)
PAUSE_GROWTH = 3
LONGEST_PAUSE = timedelta(days=7)
GAMES_TO_CLEAR_A_STRIKE = 4
STAND_IN_MOVES_TO_FORFEIT = 5
"""At the end of a game, a player forfeits if a stand-in chose this many of their last moves."""

# Beyond this many forfeits between two players, wins are presumed arranged and gain no rating.
PAIR_FORFEITS = 3
PAIR_FORFEIT_WINDOW = timedelta(days=1)


def after_strike(strikes: float) -> float:
    return min(strikes + 1, MOST_STRIKES)


def after_finished_game(strikes: float) -> float:
    return max(strikes - 1 / GAMES_TO_CLEAR_A_STRIKE, 0)


def is_warned(strikes: float) -> bool:
    return math.ceil(strikes) >= WARNING_STRIKES


def pause_for(strikes: float) -> timedelta | None:
    """The pause from rated play for this many strikes, if any. Part of a strike counts as a whole.

    >>> [str(pause_for(strikes)) for strikes in (2, 2.25, 4, 10)]
    ['None', '0:10:00', '0:30:00', '7 days, 0:00:00']
    """
    excess = math.ceil(strikes) - PAUSE_STRIKES
    if excess < 0:
        return None
    return min(FIRST_PAUSE * math.pow(PAUSE_GROWTH, excess), LONGEST_PAUSE)
