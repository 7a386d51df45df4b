"""Blocking a player. It also separates the two players in any waiting room that they share."""

from django.db import transaction

from accounts import refusals
from accounts.models import User
from accounts.people.blocking import set_block
from accounts.refusals import RefusedError
from games.models.rooms import LOBBY, seats_topic
from games.refusals import Refusal
from games.services.seating.departures import separate_players
from realtime import stamps


@transaction.atomic
def block(*, blocker: User, other: User) -> None:
    if blocker == other:
        raise RefusedError(Refusal.OWN_BLOCK)
    if not other.is_active:
        raise RefusedError(refusals.Refusal.CLOSED_ACCOUNT)
    _set(blocker, other, blocked=True)
    separate_players(blocker, other)


def unblock(*, blocker: User, other: User) -> None:
    _set(blocker, other, blocked=False)


def _set(blocker: User, other: User, *, blocked: bool) -> None:
    set_block(blocker=blocker, other=other, blocked=blocked)
    stamps.mark_changed(LOBBY, seats_topic(blocker.pk), seats_topic(other.pk))
