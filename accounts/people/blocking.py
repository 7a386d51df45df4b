"""A block hides one player's messages from another, and keeps the two apart."""

from collections.abc import Collection

from django.db.models import Q

from accounts.login.sockets import close_sockets
from accounts.models import Block, User


def set_block(*, blocker: User, other: User, blocked: bool) -> None:
    """Add or remove a block. `games.services.players.blocking` handles the effect on tables."""
    if blocked:
        Block.objects.get_or_create(blocker=blocker, blocked=other)
    else:
        Block.objects.filter(blocker=blocker, blocked=other).delete()
    # Reconnecting makes a table that is open in another tab reload its chat.
    close_sockets(blocker.pk)


def blocked_either_way(player: User) -> set[int]:
    """The ids of everyone whom the player blocks, or is blocked by."""
    blocks = Block.objects.filter(Q(blocker=player) | Q(blocked=player))
    return {pk for pair in blocks.values_list("blocker", "blocked") for pk in pair} - {player.pk}


def blocked_by(player: User) -> frozenset[int]:
    return frozenset(player.blocks.values_list("blocked", flat=True))


def blockers_of(player: User) -> frozenset[int]:
    return frozenset(Block.objects.filter(blocked=player).values_list("blocker", flat=True))


def blocked_pairs(players: Collection[int]) -> set[frozenset[int]]:
    blocks = Block.objects.filter(blocker__in=players, blocked__in=players)
    return set(map(frozenset, blocks.values_list("blocker", "blocked")))
