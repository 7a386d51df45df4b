"""Following a player, and who may challenge whom."""

from django.db import transaction

from accounts.models import Follow, User
from accounts.models.preferences import Challengers
from accounts.refusals import Refusal, RefusedError

MOST_FOLLOWED = 500


@transaction.atomic
def follow(*, follower: User, other: User) -> None:
    """Follow a player, who is not notified. A block does not stop this, or it would be revealed."""
    if follower == other:
        raise RefusedError(Refusal.OWN_FOLLOW)
    if not other.is_active:
        raise RefusedError(Refusal.CLOSED_ACCOUNT)
    Follow.objects.get_or_create(follower=follower, followed=other)
    if follower.follows.count() > MOST_FOLLOWED:
        raise RefusedError(Refusal.TOO_MANY_FOLLOWED, limit=MOST_FOLLOWED)


def unfollow(*, follower: User, other: User) -> None:
    follower.follows.filter(followed=other).delete()


def followed_by(player_id: int) -> frozenset[int]:
    return frozenset(Follow.objects.filter(follower=player_id).values_list("followed", flat=True))


def takes_challenges(player: User, maker: User | None) -> bool:
    """Whether `player`'s settings let `maker` challenge them. Blocks are secret, so are ignored."""
    if not player.is_active:
        return False
    if player.challengers == Challengers.FOLLOWED:
        return maker is not None and maker.pk in followed_by(player.pk)
    return player.challengers == Challengers.ANYONE
