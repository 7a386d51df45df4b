"""The slow games that are waiting for a player to move."""

from django.db.models import F, QuerySet

from accounts.models import User
from games.models import Status, Table


def waiting_for(player: User) -> QuerySet[Table]:
    """The slow games in which it is a player's turn, with the soonest deadline first."""
    theirs = Table.objects.filter(seats__player=player, seats__number=F("awaited"))
    return theirs.order_by("deadline", "pk")


def game_after(code: str, player: User) -> Table | None:
    """The next slow game that waits for the player, after their move at the table `code`.

    None if it is still their turn there, or if the move ended a round, so that they see its score.
    """
    played = Table.objects.at_pace(is_slow=True).filter(code=code, status=Status.PLAYING).first()
    if played is None or played.game.round.ended or not played.game.round.history:
        return None
    waiting = waiting_for(player)
    return None if played in waiting else waiting.first()
