"""Who meets whom in a stage. Entries are numbers here, and there is no Django."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, combinations

Pair = tuple[int, int]
Pairs = Collection[frozenset[int]]

SMALL_FIELD = 48
SPARE_NEIGHBOURS = 6


def swiss(
    ranked: Sequence[int], wins: Mapping[int, int], *, met: Pairs, byes: Sequence[int], apart: Pairs
) -> tuple[list[Pair], int | None]:
    """The matches, best first, and the bye: the lowest entry of those that have had the fewest.

    Above all it avoids repeats, then those who are to be kept `apart`, and then unequal records.

    >>> swiss([1, 2, 3, 4, 5], {1: 1, 2: 1}, met={frozenset((1, 2))}, byes=[5], apart=())
    ([(1, 3), (2, 5)], 4)
    """
    bye = min(reversed(ranked), key=byes.count) if len(ranked) % 2 else None
    field = [entry for entry in ranked if entry != bye]
    size = len(field)
    # Each unit outweighs all that the lesser costs of a whole pairing can come to.
    record_unit = size**3
    apart_unit = record_unit * size * (1 + max(wins.values(), default=0)) ** 2
    repeat_unit = apart_unit * size

    def cost(high: int, low: int) -> int:
        pair, gap = frozenset((field[high], field[low])), wins.get(field[high], 0)
        gap -= wins.get(field[low], 0)
        faults = repeat_unit * (pair in met) + apart_unit * (pair in apart)
        return faults + record_unit * gap**2 + (low - high) ** 2

    def best(reach: int, widened: Collection[int] = ()) -> list[Pair]:
        every = combinations(range(size), 2)
        tried = ((a, b) for a, b in every if b - a <= reach or a in widened or b in widened)
        return _matching({pair: 2 * repeat_unit - cost(*pair) for pair in tried})

    # The matching takes cubic time. So a large field tries near neighbours, then everyone for
    # those whom that fails, and all pairs only to avoid a repeat.
    reach = size if size <= SMALL_FIELD else -(-2 * len(met) // size) + SPARE_NEIGHBOURS
    found = best(reach)
    if reach < size and (failed := [pair for pair in found if cost(*pair) >= apart_unit]):
        found = best(reach, set(chain(*failed)))
        if any(cost(*pair) >= repeat_unit for pair in found):
            found = best(size)
    return [(field[high], field[low]) for high, low in found], bye


def round_robin(entries: Sequence[int], *, met: Pairs) -> list[Pair]:
    """A stage of matches that have yet to be played. It is empty once all have met.

    A field that has not changed follows the circle method. Any other plays as many as it can.

    >>> round_robin([1, 2, 3, 4], met={frozenset((1, 4)), frozenset((2, 3))})
    [(1, 3), (4, 2)]
    """
    for stage in _circle(entries):
        if not any(frozenset(pair) in met for pair in stage):
            return stage
    left = [pair for pair in combinations(entries, 2) if frozenset(pair) not in met]
    to_play = {entry: sum(entry in pair for pair in left) for entry in entries}
    return _matching({(one, other): to_play[one] + to_play[other] for one, other in left})


def _circle(entries: Sequence[int]) -> Iterator[list[Pair]]:
    ring: list[int | None] = [*entries, *[None] * (len(entries) % 2)]
    for _ in ring[1:]:
        facing = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        yield [(one, other) for one, other in facing if one is not None and other is not None]
        ring.insert(1, ring.pop())


def _matching(weights: Mapping[Pair, int]) -> list[Pair]:
    """The heaviest of the largest matchings."""
    # Imported here, because it is slow to load.
    import networkx as nx  # noqa: PLC0415

    graph = nx.Graph((*pair, {"weight": weight}) for pair, weight in weights.items())
    return sorted((min(pair), max(pair)) for pair in nx.max_weight_matching(graph, True))
