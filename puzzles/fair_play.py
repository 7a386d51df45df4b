"""Nobody may analyse a puzzle before their one rated try at it is over."""

from django.db.models import Q

from accounts.models import User
from accounts.refusals import RefusedError
from games.rules import Rules, SeatView
from puzzles.models import Puzzle, Status
from puzzles.refusals import Refusal

OPENING_MOVES = 3
"""A hand is taken for a puzzle's only if the round also began with the same few moves."""


def guard_puzzles(player: User | None, views: list[SeatView]) -> None:
    """Refuse either hand of a puzzle that the player has not finished. Both lie face up in it."""
    asked = {
        (_opening(view), view.dealt)
        for view in views
        if view.rules.players == Rules().players and len(view.history) >= OPENING_MOVES
    }
    begins_so = Q(pk__in=())
    for opening, _hand in asked:
        begins_so |= Q(moves__startswith=opening)
    puzzles = Puzzle.objects.filter(begins_so)
    if player is not None:
        puzzles = puzzles.exclude(
            pk__in=player.attempts.exclude(status=Status.PLAYING).values("puzzle")
        )
    for puzzle in puzzles:
        for seat in range(Rules().players):
            own = SeatView.of(puzzle.game, seat)
            if (_opening(own), own.dealt) in asked:
                raise RefusedError(Refusal.UNFINISHED)


def _opening(view: SeatView) -> str:
    return " ".join(str(turn.move) for turn in view.history[:OPENING_MOVES])
