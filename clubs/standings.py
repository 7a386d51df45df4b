"""Computing an event's standings from its results. It uses no Django."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

DIFFERENCE_CAP = 100
TIE_BREAKS = ("wins", "took_part", "difference", "opponents_wins")
KNOCKOUT_TIE_BREAKS = ("wins", "took_part", "is_unbeaten")


class Played(NamedTuple):
    """A match that has a result. A bye has one side, and if nobody came there is no winner."""

    sides: Sequence[Sequence[int]]
    points: Sequence[int]
    winner: int | None
    absent: Collection[int] = ()

    def difference(self, side: int) -> int:
        """How far a side was behind the winner, or the winner was ahead of the next best.

        It is 0 for a side that did not come, and for a side that forfeited while ahead.

        >>> [Played([[1], [2], [3]], [40, 130, 10], 1).difference(side) for side in range(3)]
        [-90, 90, -100]
        """
        came = [n for n, own in enumerate(self.sides) if set(own).isdisjoint(self.absent)]
        if self.winner is None or side not in came:
            return 0
        margins = {
            other: min(max(self.points[self.winner] - self.points[other], 0), DIFFERENCE_CAP)
            for other in came
            if other != self.winner
        }
        return min(margins.values(), default=0) if side == self.winner else -margins[side]


class Standing(NamedTuple):
    entry: int
    played: int
    wins: int
    took_part: bool
    is_unbeaten: bool
    difference: int
    opponents_wins: int
    rank: int = 0
    ahead_by: str = ""
    """The first tie-break in which this row beats the next. Empty if it is tied or last."""


def standings(
    entries: Sequence[int],
    results: Sequence[Played],
    *,
    gone: Collection[int] = (),
    playing: Collection[int] = (),
    tie_breaks: Sequence[str] = TIE_BREAKS,
) -> list[Standing]:
    """Rank the entries, best first. Tied entries share a rank, and keep their given order.

    An entry that has not taken part ranks below all that have, and its bye is not a win.

    >>> results = [Played([[1], [2]], [0, 180], 1), Played([[3], [4]], [7, 0], 0)]
    >>> [(row.entry, row.difference, row.ahead_by) for row in standings([1, 2, 3, 4], results)]
    [(2, 100, 'difference'), (3, 7, 'wins'), (4, -7, 'difference'), (1, -100, '')]
    """
    totals = _totals(entries, results, _took_part(results, gone, playing))
    keys = {entry: [getattr(totals[entry], name) for name in tie_breaks] for entry in entries}
    order = sorted(entries, key=keys.__getitem__, reverse=True)
    rows: list[Standing] = []
    for place, entry in enumerate(order, start=1):
        below = keys[order[min(place, len(order) - 1)]]
        differs = (
            name for name, a, b in zip(tie_breaks, keys[entry], below, strict=True) if a != b
        )
        rank = rows[-1].rank if rows and not rows[-1].ahead_by else place
        rows.append(totals[entry]._replace(rank=rank, ahead_by=next(differs, "")))
    return rows


def _totals(
    entries: Sequence[int], results: Sequence[Played], present: Collection[int]
) -> Mapping[int, Standing]:
    wins, difference, played = Counter[int](), Counter[int](), Counter[int]()
    opponents = defaultdict[int, list[int]](list)
    for match in results:
        for number, side in enumerate(match.sides):
            margin = match.difference(number)
            for entry in side:
                played[entry] += 1
                wins[entry] += number == match.winner and entry in present
                difference[entry] += margin
                opponents[entry] += (other for other in chain(*match.sides) if other not in side)
    return {
        entry: Standing(
            entry,
            played[entry],
            wins[entry],
            took_part=entry in present,
            is_unbeaten=wins[entry] == played[entry],
            difference=difference[entry],
            opponents_wins=sum(wins[other] for other in opponents[entry]),
        )
        for entry in entries
    }


def _took_part(
    results: Sequence[Played], gone: Collection[int], playing: Collection[int]
) -> set[int]:
    """The entries that came to a match.

    An entry that is playing or had a bye counts too, unless it has missed a match or gone.
    """
    came, missed, expected = set[int](), set[int](), set(playing)
    for match in results:
        listed = set(chain(*match.sides)).difference(match.absent)
        (came if match.sides[1:] else expected).update(listed)
        missed.update(match.absent)
    return came | expected.difference(missed, gone)
