"""Quick pair: match close ratings first, and widen the range the longer a player waits."""

import math
from collections.abc import Collection, Sequence
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

FIRST_RANGE = 100
WIDENING_A_SECOND = 15
OFFER_AFTER = timedelta(seconds=30)
"""How long a player waits for an opponent before being offered a bot or a slow game instead."""
ABSENCE_LIMIT = timedelta(seconds=15)
"""How long a seek is kept after its player's last page closes. It is not paired meanwhile."""


class Length(StrEnum):
    """The game lengths that a player waiting for quick pair accepts."""

    EITHER = "either"
    QUICK = "quick"
    FULL = "full"


class Seeker(NamedTuple):
    player_id: int
    rating: float
    waited: timedelta
    length: Length = Length.EITHER

    @property
    def reach(self) -> float:
        return FIRST_RANGE + WIDENING_A_SECOND * self.waited.total_seconds()


def closest_pair(
    seekers: Sequence[Seeker], *, kept_apart: Collection[frozenset[int]] = ()
) -> tuple[Seeker, Seeker] | None:
    """The two compatible seekers closest in rating, if the gap is within the `reach` of either."""
    ranked = sorted(seekers, key=lambda seeker: seeker.rating)
    best, least = None, math.inf
    for index, low in enumerate(ranked):
        for high in ranked[index + 1 :]:
            if (gap := high.rating - low.rating) >= least:
                break
            if {low.length, high.length} == {Length.QUICK, Length.FULL}:
                continue
            are_apart = frozenset((low.player_id, high.player_id)) in kept_apart
            if gap <= max(low.reach, high.reach) and not are_apart:
                best, least = (low, high), gap
    return best
