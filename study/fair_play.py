"""Nobody may analyse a round that they are still playing for a rating."""

from accounts.models import User
from accounts.refusals import RefusedError
from games import hooks
from games.models import Status
from games.rules import SeatView
from games.selectors import unfinished_tables
from study.refusals import Refusal


def check_may_analyse(player: User | None, views: list[SeatView]) -> None:
    """Raise RefusedError if any of these typed or uploaded views is one that is still in play."""
    for guard in hooks.analysis_guards:
        guard(player, views)


def guard_rated_rounds(player: User | None, views: list[SeatView]) -> None:
    """Compare the views with the player's own only, so that a refusal gives no other hand away."""
    if player is None:
        return
    for table in unfinished_tables(player).filter(status=Status.PLAYING).exclude(pool=""):
        seat = table.seat_of(player.pk)
        if seat and not table.game.round.ended:
            own = SeatView.of(table.game, seat.number)
            if any(_is_same_hand(own, view) for view in views):
                raise RefusedError(Refusal.OWN_RATED_ROUND)


def _is_same_hand(own: SeatView, view: SeatView) -> bool:
    """Whether two views were dealt the same tiles, or now hold the same ones at the same ends."""
    has_same_ends = sorted(own.train.shown) == sorted(view.train.shown)
    return own.dealt == view.dealt or (has_same_ends and set(own.hand) == set(view.hand))
