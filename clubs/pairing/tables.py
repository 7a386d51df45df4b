"""Seating entries at tables of three or four, where each plays for themselves."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate, combinations

Group = tuple[int, ...]

SMALLEST, LARGEST = 3, 4
REACH = 24
"""Two entries are tried in each other's seats only if they are fewer places apart than this."""


def table_sizes(entries: int, *, usual: int) -> list[int]:
    """As many tables of the `usual` size as possible. Two or five entries need a table of two.

    >>> table_sizes(12, usual=4), table_sizes(13, usual=3), table_sizes(5, usual=4)
    ([4, 4, 4], [4, 3, 3, 3], [3, 2])
    """
    tables = -(-entries // LARGEST)
    if usual == SMALLEST:
        tables = max(tables, entries // SMALLEST)
    size, larger = divmod(entries, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def open_tables(ranked: Sequence[int], *, usual: int, past: Sequence[Group]) -> list[Group]:
    """Seat every entry, given the `past` tables.

    The aims, most important first: keep apart those who have met, take turns at the smaller
    tables, where a win is easier, and seat entries with their neighbours in the ranking.

    >>> open_tables([1, 2, 3, 4, 5, 6, 7], usual=4, past=[])
    [(1, 2, 3, 4), (5, 6, 7)]
    """
    sizes, place = table_sizes(len(ranked), usual=usual), {e: n for n, e in enumerate(ranked)}
    met = Counter(frozenset(pair) for table in past for pair in combinations(table, 2))
    had_small = Counter(entry for table in past if len(table) < sizes[0] for entry in table)
    # Each unit is larger than anything that one swap can change in the less important costs.
    small_unit = 2 * len(ranked)
    repeat_unit = small_unit * (1 + max(had_small.values(), default=0))

    def cost(table: Group) -> int:
        repeats = sum(met[frozenset(pair)] ** 2 for pair in combinations(table, 2))
        turns = sum(map(had_small.__getitem__, table)) * (len(table) < sizes[0])
        places = [place[entry] for entry in table]
        return repeat_unit * repeats + small_unit * turns + max(places) - min(places)

    return [tuple(sorted(table, key=place.__getitem__)) for table in grouped(ranked, sizes, cost)]


def grouped(
    order: Sequence[int], sizes: Sequence[int], cost: Callable[[Group], int]
) -> list[Group]:
    """Cut `order` into groups of these sizes. Then swap members for as long as that saves cost."""
    ends = accumulate(sizes)
    groups = [tuple(order[end - size : end]) for size, end in zip(sizes, ends, strict=True)]
    seats = [(group, seat) for group, size in enumerate(sizes) for seat in range(size)]
    swaps = [
        (one, other)
        for number, one in enumerate(seats)
        for other in seats[number + 1 : number + REACH]
        if one[0] != other[0]
    ]
    costs, is_settled = list(map(cost, groups)), False
    while not is_settled:
        is_settled = True
        for (one, seat), (other, other_seat) in swaps:
            first, second = list(groups[one]), list(groups[other])
            first[seat], second[other_seat] = second[other_seat], first[seat]
            prices = cost(tuple(first)), cost(tuple(second))
            if sum(prices) < costs[one] + costs[other]:
                groups[one], groups[other], is_settled = tuple(first), tuple(second), False
                costs[one], costs[other] = prices
    return groups
