"""Nobody may analyse a puzzle before their one rated try at it is over."""

from collections.abc import Iterable
from itertools import islice

from django.db.models import Q

from accounts.models import User
from accounts.refusals import RefusedError
from games.rules import Move, Round, Rules, SeatView, parse_move, parse_tile
from puzzles.models import Puzzle, Status
from puzzles.refusals import Refusal

OPENING_MOVES = 3
"""A hand is taken for a puzzle's only if the round also began with the same few tiles."""


def guard_puzzles(player: User | None, views: list[SeatView]) -> None:
    """Refuse either hand of a puzzle that the player has not finished. Both lie face up in it."""
    begun = [view for view in views if len(view.history) >= OPENING_MOVES]
    asked = {(view.dealt, _beginning(turn.move for turn in view.history)) for view in begun}
    same_lead = Q(pk__in=())
    for lead in {view.train.opening for view in begun}:
        same_lead |= Q(moves__startswith=f"{lead} ")
    puzzles = Puzzle.objects.filter(same_lead)
    if player is not None:
        finished = player.attempts.exclude(status=Status.PLAYING)
        puzzles = puzzles.exclude(pk__in=finished.values("puzzle"))
    for deck, moves in puzzles.values_list("deck", "moves"):
        beginning = _beginning(map(parse_move, moves.split()))
        hands = Round.deal(Rules(), list(map(parse_tile, deck.split()))).hands
        if any((hand, beginning) in asked for hand in hands):
            raise RefusedError(Refusal.UNFINISHED)


def _beginning(moves: Iterable[Move]) -> tuple[object, ...]:
    """The first few moves without their ends, since a mirrored train is the same position."""
    return tuple(getattr(move, "tile", move) for move in islice(moves, OPENING_MOVES))
