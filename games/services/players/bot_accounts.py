from django.db import transaction

from accounts.models import User
from accounts.refusals import RefusedError
from games import hooks
from games.refusals import Refusal
from games.services.players.withdrawal import withdraw


@transaction.atomic
def become_bot(*, player: User) -> None:
    """Turn an account into a bot account, permanently. It leaves any waiting rooms."""
    if player.is_bot:
        return
    if player.seats.exclude(table__moves="").exists():
        raise RefusedError(Refusal.HAS_GAMES)
    for check in hooks.becoming_bot:
        check(player)
    withdraw(player)
    player.is_bot = True
    player.save(update_fields=("is_bot",))
