"""Adding up a season's table from each person's nights. It uses no Django."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Night(NamedTuple):
    """How one person did at one event."""

    person: int
    event: int
    rank: int
    wins: int
    difference: int


class Total(NamedTuple):
    person: int
    nights: list[Night]
    counted: list[Night]
    wins: int
    difference: int
    rank: int = 0


def season_totals(nights: Iterable[Night], *, best: int | None) -> list[Total]:
    """Rank people by wins and then difference, over their `best` nights. Ties share a rank.

    Give the nights in order of date. Of two equal nights, the earlier one counts.

    >>> nights = [Night(1, 1, 2, 1, -5), Night(1, 2, 1, 3, 40), Night(1, 3, 2, 1, 9)]
    >>> [(row.wins, row.difference) for row in season_totals(nights, best=2)]
    [(4, 49)]
    """
    by_person = defaultdict[int, list[Night]](list)
    for night in nights:
        by_person[night.person].append(night)
    totals = []
    for person, own in by_person.items():
        counted = sorted(own, key=_score, reverse=True)[:best]
        wins, difference = map(sum, zip(*map(_score, counted), strict=True))
        totals.append(Total(person, own, counted, wins, difference))
    totals.sort(key=_score, reverse=True)
    ranks: dict[tuple[int, int], int] = {}
    return [
        total._replace(rank=ranks.setdefault(_score(total), place))
        for place, total in enumerate(totals, start=1)
    ]


def _score(row: Night | Total) -> tuple[int, int]:
    return row.wins, row.difference
