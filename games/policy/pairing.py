"""Quick pair: near ratings first, and anyone in the end."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from itertools import combinations
from typing import NamedTuple

FIRST_RANGE = 100
WIDENING_A_SECOND = 15
ABSENCE_LIMIT = timedelta(seconds=15)
"""How long a seek outlives its player's last open page. It is not paired in that time."""


class Seeker(NamedTuple):
    player_id: int
    rating: float
    waited: timedelta

    @property
    def reach(self) -> float:
        return FIRST_RANGE + WIDENING_A_SECOND * self.waited.total_seconds()


def pair_up(
    seekers: Sequence[Seeker], *, kept_apart: Collection[frozenset[int]] = ()
) -> list[tuple[Seeker, Seeker]]:
    """The closest pairs that are within the reach of whichever of the two has waited longer."""

    def gap(pair: tuple[Seeker, Seeker]) -> float:
        return abs(pair[0].rating - pair[1].rating)

    pairs = []
    taken: set[int] = set()
    for pair in sorted(combinations(seekers, 2), key=gap):
        players = frozenset(seeker.player_id for seeker in pair)
        in_reach = gap(pair) <= max(seeker.reach for seeker in pair)
        if in_reach and taken.isdisjoint(players) and players not in kept_apart:
            pairs.append(pair)
            taken |= players
    return pairs
