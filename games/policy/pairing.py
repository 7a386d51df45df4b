"""Quick pair: near ratings first, and anyone in the end."""

import math
from collections.abc import Collection, Sequence
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

FIRST_RANGE = 100
WIDENING_A_SECOND = 15
ABSENCE_LIMIT = timedelta(seconds=15)
"""How long a seek outlives its player's last open page. It is not paired in that time."""


class Length(StrEnum):
    """The games that a seeker accepts."""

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
    """The closest pair that is within the reach of whichever of the two has waited longer."""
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
