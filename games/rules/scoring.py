"""Rules 9 and 10: what a round is worth, and who has won."""

from collections.abc import Sequence

from games.rules.options import Rules


def side_pips(rules: Rules, seat_pips: Sequence[int]) -> tuple[int, ...]:
    return tuple(
        sum(seat_pips[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)
    )


def points_for(pips: Sequence[int]) -> tuple[int, ...]:
    """Each side's points: the side with fewest pips scores the rest minus its own. Ties score 0.

    >>> points_for([4, 10, 7]), points_for([4, 4, 30])
    ((13, 0, 0), (0, 0, 0))
    """
    fewest = min(pips)
    prize = sum(pips) - 2 * fewest if pips.count(fewest) == 1 else 0
    return tuple(prize if own == fewest else 0 for own in pips)


def winner_of(rules: Rules, scores: Sequence[int], *, rounds: int) -> int | None:
    """The winning side, if any: it reached the target, or leads alone once the rounds run out."""
    best, limit = max(scores), rules.round_limit
    is_up = limit is not None and rounds >= limit and scores.count(best) == 1
    return scores.index(best) if is_up or best >= rules.target else None
