"""Checking that an event's remaining stages can be paired with no rematch. It uses no Django."""

from collections.abc import Collection, Iterator
from itertools import chain, count
from random import Random

Pair = tuple[int, int]

# The search is bounded: proving that no schedule exists can take very long, while a schedule that
# does exist is found quickly.
STEPS_A_TRY = 1500
TRIES = 4


def schedule(unmet: Collection[Pair], *, size: int, stages: int) -> list[list[Pair]] | None:
    """Find `stages` pairings of `range(size)`, using each `unmet` pair at most once, or None.

    Six entries have no next stage when those who have not met form two triangles:

    >>> schedule([(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5)], size=6, stages=1) is None
    True
    """
    for seed in range(TRIES):
        search = _Search(unmet, size, Random(seed))
        if (found := search.stages(stages)) is not None or not search.gave_up:
            return found
    return None


class _Search:
    """A backtracking search. It shuffles the pairs, as a regular order leads to dead ends."""

    def __init__(self, unmet: Collection[Pair], size: int, rng: Random) -> None:
        self.rng, self.steps, self.gave_up = rng, count(), False
        self.opponents: list[set[int]] = [set() for _ in range(size)]
        self._toggle(unmet)

    def stages(self, wanted: int) -> list[list[Pair]] | None:
        if not wanted:
            return []
        for stage in self._pairings(frozenset(range(len(self.opponents)))):
            self._toggle(stage)
            later = self.stages(wanted - 1)
            self._toggle(stage)
            if later is not None:
                return [stage, *later]
        return None

    def _pairings(self, waiting: frozenset[int]) -> Iterator[list[Pair]]:
        self.gave_up = next(self.steps) > STEPS_A_TRY
        if not waiting:
            yield []
        elif not self.gave_up:
            hardest = min(waiting, key=lambda entry: len(self.opponents[entry] & waiting))
            others = sorted(self.opponents[hardest] & waiting)
            self.rng.shuffle(others)
            for other in others:
                for rest in self._pairings(waiting - {hardest, other}):
                    yield [(min(hardest, other), max(hardest, other)), *rest]

    def _toggle(self, pairs: Collection[Pair]) -> None:
        """Remove the pairs from `opponents`, or put them back if they were removed."""
        for one, other in chain(pairs, map(reversed, pairs)):
            self.opponents[one] ^= {other}
