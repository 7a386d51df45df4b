"""Computing an event's standings from its results. It uses no Django."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

DIFFERENCE_CAP = 100
TIE_BREAKS = ("wins", "took_part", "difference", "opponents_wins")


class Played(NamedTuple):
    """A match that has a result. A bye has no second entry, and two no-shows have no winner."""

    first: int
    second: int | None
    winner: int | None
    margin: int
    """The winner's points less the loser's, which a forfeit can leave below 0."""
    is_no_show: bool = False


class Standing(NamedTuple):
    entry: int
    rank: int
    played: int
    wins: int
    took_part: bool
    difference: int
    opponents_wins: int
    ahead_by: str
    """The first of `TIE_BREAKS` in which this row beats the next. Empty if tied or last."""


def standings(
    entries: Sequence[int], results: Sequence[Played], *, gone: Collection[int] = ()
) -> list[Standing]:
    """Rank the entries, best first. Tied entries share a rank, and keep their given order.

    An entry that has not taken part ranks below all that have, and its bye is not a win.

    >>> table = standings([1, 2, 3, 4], [Played(1, 2, 2, 180), Played(3, 4, 3, 7)])
    >>> [(row.entry, row.difference, row.ahead_by) for row in table]
    [(2, 100, 'difference'), (3, 7, 'wins'), (4, -7, 'difference'), (1, -100, '')]
    """
    wins, difference, played = Counter[int](), Counter[int](), Counter[int]()
    opponents = defaultdict[int, list[int]](list)
    present = _took_part(results, gone)
    for first, second, winner, margin, _is_no_show in results:
        counted = min(max(margin, 0), DIFFERENCE_CAP)
        for entry, other in ((first, second), (second, first)):
            if entry is not None:
                played[entry] += 1
                wins[entry] += entry == winner and entry in present
                difference[entry] += counted if entry == winner else -counted
                opponents[entry] += [] if other is None else [other]
    keys = {
        e: (wins[e], e in present, difference[e], sum(wins[o] for o in opponents[e]))
        for e in entries
    }
    order = sorted(entries, key=keys.__getitem__, reverse=True)
    rows: list[Standing] = []
    for place, entry in enumerate(order, start=1):
        below = keys[order[min(place, len(order) - 1)]]
        differs = (
            name for name, a, b in zip(TIE_BREAKS, keys[entry], below, strict=True) if a != b
        )
        rank = rows[-1].rank if rows and not rows[-1].ahead_by else place
        rows.append(Standing(entry, rank, played[entry], *keys[entry], next(differs, "")))
    return rows


def _took_part(results: Sequence[Played], gone: Collection[int]) -> set[int]:
    """The entries that came to a match, or that had a bye and have not missed a match or gone."""
    came, missed, had_bye = set[int](), set[int](), set[int]()
    for match in results:
        if match.second is None:
            had_bye.add(match.first)
            continue
        for entry in (match.first, match.second):
            (missed if match.is_no_show and entry != match.winner else came).add(entry)
    return came | had_bye.difference(missed, gone)
