"""Pairing a round robin, in which every entry meets every other once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from clubs.pairing.matching import Pair, Pairs, cheapest


def round_robin(entries: Sequence[int], *, met: Pairs) -> list[Pair]:
    """Pair a round robin's next stage from entries that have not met. Empty once all have met.

    It uses the circle method. If the entries have changed, it makes as many matches as it can.

    >>> round_robin([1, 2, 3, 4], met={frozenset((1, 4)), frozenset((2, 3))})
    [(1, 3), (4, 2)]
    """
    for stage in _circle(entries):
        if not any(frozenset(pair) in met for pair in stage):
            return stage
    left = _unmet(entries, met)
    to_play = Counter(chain(*left))
    return cheapest({(one, other): -to_play[one] - to_play[other] for one, other in left})


def stages_left(entries: Sequence[int], *, met: Pairs) -> int:
    """The fewest stages in which all can still meet. After a late entry, it may take more.

    >>> stages_left([1, 2, 3, 4], met=()), stages_left([1, 2, 3, 4, 5], met=())
    (3, 5)
    """
    if not (left := _unmet(entries, met)):
        return 0
    to_play = Counter(chain(*left))
    return max(*to_play.values(), -(-len(left) // (len(to_play) // 2)))


def _unmet(entries: Sequence[int], met: Pairs) -> list[Pair]:
    return [pair for pair in combinations(entries, 2) if frozenset(pair) not in met]


def _circle(entries: Sequence[int]) -> Iterator[list[Pair]]:
    ring: list[int | None] = [*entries, *[None] * (len(entries) % 2)]
    for _ in ring[1:]:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        ring.insert(1, ring.pop())
