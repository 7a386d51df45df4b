"""The site's own arithmetic, and the one home of its numbers. Pure: no Django, no clock."""

from games.policy.elo import SCALE, STARTING_RATING, Entrant, Pool, rating_changes, whole
from games.policy.ranking import GAMES_FOR_A_RANK
from games.policy.timing import GUEST_LIMIT, TimeControl

# What the apps above `games` may use. Inside `games`, import from the module that defines it.
__all__ = [
    "GAMES_FOR_A_RANK",
    "GUEST_LIMIT",
    "SCALE",
    "STARTING_RATING",
    "Entrant",
    "Pool",
    "TimeControl",
    "rating_changes",
    "whole",
]
