"""Rules 9 and 10: what a round is worth, and who has won."""

from collections.abc import Sequence

from games.rules.options import Rules, Scoring


def side_pips(rules: Rules, seat_pips: Sequence[int]) -> tuple[int, ...]:
    return tuple(
        sum(seat_pips[seat] for seat in rules.seats_of(side)) for side in range(rules.sides)
    )


def points_for(pips: Sequence[int], scoring: Scoring, *, out: int | None = None) -> tuple[int, ...]:
    """Each side's points, given the pips that each holds, and the side that went `out`, if any.

    >>> points_for([4, 10, 7], Scoring.FEWEST), points_for([4, 4, 30], Scoring.FEWEST)
    ((13, 0, 0), (0, 0, 0))
    >>> points_for([4, 10, 7], Scoring.OUT_WINS), points_for([9, 5], Scoring.OUT_WINS, out=0)
    ((9, 0, 0), (5, 0))
    """
    if (scorer := scorer_of(pips, scoring, out=out)) is None:
        return (0,) * len(pips)
    own = pips[scorer]
    prize = sum(pips) - own - own * deductions(len(pips), scoring, is_out=out is not None)
    return tuple(prize if side == scorer else 0 for side in range(len(pips)))


def scorer_of(pips: Sequence[int], scoring: Scoring, *, out: int | None) -> int | None:
    """The side that wins a round, or None if sides tie for it."""
    if scoring == Scoring.OUT_WINS and out is not None:
        return out
    return pips.index(min(pips)) if pips.count(min(pips)) == 1 else None


def deductions(sides: int, scoring: Scoring, *, is_out: bool) -> int:
    """How many times the winner's own pips are taken off the other sides' pips."""
    if scoring == Scoring.FEWEST:
        return 1
    return 0 if is_out else sides - 1


def winner_of(rules: Rules, scores: Sequence[int], *, rounds: int) -> int | None:
    """The winning side, if any: it reached the target, or leads alone once the rounds run out."""
    best, limit = max(scores), rules.round_limit
    is_up = limit is not None and rounds >= limit and scores.count(best) == 1
    return scores.index(best) if is_up or best >= rules.target else None
