"""Who has a rank, and what counts as recent."""

from datetime import timedelta

GAMES_FOR_A_RANK = 5
RANK_LASTS = timedelta(days=60)
WEEK = timedelta(days=7)
MONTH = timedelta(days=30)


def games_needed(*, games: int, idle: timedelta) -> int:
    """How many more rated games a player needs to be ranked, given their games and idle time.

    >>> [games_needed(games=n, idle=timedelta(days=d)) for n, d in [(2, 0), (5, 60), (9, 61)]]
    [3, 0, 1]
    """
    return max(GAMES_FOR_A_RANK - games, int(idle > RANK_LASTS))
