"""Pairing a stage by the Swiss system."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, combinations, count, islice

from clubs.pairing.look_ahead import schedule
from clubs.pairing.matching import Costs, Pair, Pairs, cheapest

SMALL_FIELD = 48
SPARE_NEIGHBOURS = 6
PAIRINGS_TRIED = 20


def swiss(
    ranked: Sequence[int],
    wins: Mapping[int, int],
    *,
    met: Pairs,
    byes: Sequence[int],
    apart: Pairs,
    stages_left: int = 1,
) -> tuple[list[Pair], int | None]:
    """Pair a Swiss stage. Return its matches, highest ranked first, and the entry with the bye.

    The bye goes to an entry that has had the fewest. The other aims, most important first: avoid
    rematches in all `stages_left` (which includes this stage), give the bye to the lowest entry,
    keep the pairs in `apart` from meeting, and match entries with equal wins.

    >>> swiss([1, 2, 3, 4, 5], {1: 1, 2: 1}, met={frozenset((1, 2))}, byes=[5], apart=())
    ([(1, 3), (2, 5)], 4)
    """
    # A pair here is two places in the ranking. An odd field gets an extra place, `nobody`, and
    # whoever is paired with it has the bye.
    size, nobody = len(ranked) + len(ranked) % 2, len(ranked)
    # Each unit is larger than the sum of all less important costs in a whole pairing.
    record_unit = size**3
    apart_unit = record_unit * size * (1 + max(wins.values(), default=0)) ** 2
    bye_unit = apart_unit * size
    repeat_unit = bye_unit * size

    def cost(high: int, low: int) -> int:
        pair, gap = frozenset((ranked[high], ranked[low])), wins.get(ranked[high], 0)
        gap -= wins.get(ranked[low], 0)
        faults = repeat_unit * (pair in met) + apart_unit * (pair in apart)
        return faults + record_unit * gap**2 + (low - high) ** 2

    fewest = min(map(byes.count, ranked))
    bye_costs = {
        (place, nobody): bye_unit * (nobody - 1 - place)
        for place, entry in enumerate(ranked)
        if size > nobody and byes.count(entry) == fewest
    }

    def costs(reach: int, widened: Collection[int] = ()) -> Costs:
        every = combinations(range(nobody), 2)
        tried = ((a, b) for a, b in every if b - a <= reach or a in widened or b in widened)
        return {pair: cost(*pair) for pair in tried} | bye_costs

    def costing(least: int, pairs: list[Pair]) -> list[Pair]:
        return [pair for pair in pairs if nobody not in pair and cost(*pair) >= least]

    # Matching takes cubic time, so a large field first tries only neighbours in the ranking.
    # Entries that this pairs badly then try every opponent. If a rematch remains, all pairs are
    # tried.
    reach = size if size <= SMALL_FIELD else -(-2 * len(met) // size) + SPARE_NEIGHBOURS
    found = cheapest(tried := costs(reach))
    if reach < size and (failed := costing(apart_unit, found)):
        found = cheapest(costs(reach, set(chain(*failed))))
        if costing(repeat_unit, found):
            found = cheapest(costs(size))
    # Only a small field looks ahead: no event has enough stages to force a rematch in a large one.
    if size <= SMALL_FIELD and not costing(repeat_unit, found):
        unmet = {pair: price for pair, price in tried.items() if price < repeat_unit}
        found = _with_no_dead_end(unmet, size=size, stages=stages_left) or found
    bye = next((ranked[high] for high, low in found if low == nobody), None)
    return [(ranked[high], ranked[low]) for high, low in found if low != nobody], bye


def _with_no_dead_end(unmet: Costs, *, size: int, stages: int) -> list[Pair] | None:
    """The cheapest pairing that delays a rematch longest. None if looking ahead cannot help."""
    fewest_opponents = min(Counter(chain(*unmet)).values())
    # Dirac's theorem: a pairing exists while every entry has yet to meet half of the field.
    if fewest_opponents - (stages - 1) >= size // 2:
        return None
    for ahead in range(min(stages, fewest_opponents), 1, -1):
        if known := schedule(unmet, [range(size)] * ahead):
            for pairs in islice(_cheapest_first(unmet, size), PAIRINGS_TRIED):
                if schedule(sorted(unmet.keys() - pairs), [range(size)] * (ahead - 1)):
                    return pairs
            return sorted(min(known, key=lambda pairs: sum(map(unmet.__getitem__, pairs))))
    return None


def _cheapest_first(costs: Costs, size: int) -> Iterator[list[Pair]]:
    """Every pairing of the whole field, in order of cost, by Lawler's method."""
    queue: list[tuple[int, int, list[Pair], Costs]] = []
    arrivals = count()

    def offer(allowed: Costs) -> None:
        if 2 * len(pairs := cheapest(allowed)) == size:
            price = sum(map(costs.__getitem__, pairs))
            heapq.heappush(queue, (price, next(arrivals), pairs, allowed))

    offer(costs)
    while queue:
        *_order, pairs, allowed = heapq.heappop(queue)
        yield pairs
        # Split the remaining pairings by the first of these pairs that they lack: each branch
        # forbids one pair, and keeps all the pairs before it.
        for kept in pairs:
            offer({pair: price for pair, price in allowed.items() if pair != kept})
            allowed = {
                pair: price
                for pair, price in allowed.items()
                if pair == kept or set(pair).isdisjoint(kept)
            }
