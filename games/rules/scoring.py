"""Rule 9: what a round is worth."""

from collections.abc import Sequence

from games.rules.options import Rules


def side_pips(rules: Rules, seat_pips: Sequence[int]) -> tuple[int, ...]:
    return tuple(
        sum(seat_pips[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)
    )


def points_for(pips: Sequence[int]) -> tuple[int, ...]:
    """The side with the fewest pips scores everyone else's, less its own. A tie scores nothing.

    >>> points_for([4, 10, 7]), points_for([4, 4, 30])
    ((13, 0, 0), (0, 0, 0))
    """
    fewest = min(pips)
    prize = sum(pips) - 2 * fewest if pips.count(fewest) == 1 else 0
    return tuple(prize if own == fewest else 0 for own in pips)
