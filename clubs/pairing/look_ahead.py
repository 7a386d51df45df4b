"""Checking that an event's remaining stages can be paired without repeating a pair."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count
from random import Random

from clubs.pairing.matching import Pair

Fields = Sequence[Collection[int]]
"""The entries that play in each stage."""

# The search is bounded: proving that no schedule exists can take very long, while a schedule that
# does exist is found quickly.
STEPS_A_TRY = 1500
TRIES = 4


def schedule(unmet: Collection[Pair], fields: Fields) -> list[list[Pair]] | None:
    """Pair each of the fields, using each `unmet` pair at most once. None if no way is found.

    Six entries have no next stage when those who have not met form two triangles:

    >>> schedule([(0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5)], [range(6)]) is None
    True
    """
    if not Counter(chain(*fields)) <= Counter(chain(*unmet)):
        return None
    for seed in range(TRIES):
        search = _Search(unmet, Random(seed))
        if (found := search.stages(fields)) is not None or not search.gave_up:
            return found
    return None


class _Search:
    """A backtracking search. It shuffles the pairs, as a regular order leads to dead ends."""

    def __init__(self, unmet: Collection[Pair], rng: Random) -> None:
        self.rng, self.steps, self.gave_up = rng, count(), False
        self.opponents = defaultdict[int, set[int]](set)
        self._toggle(unmet)

    def stages(self, fields: Fields) -> list[list[Pair]] | None:
        if not fields:
            return []
        for stage in self._pairings(frozenset(fields[0])):
            self._toggle(stage)
            later = self.stages(fields[1:])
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
