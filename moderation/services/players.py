"""Actions on a player."""

from datetime import timedelta
from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Measure, Sanction, User
from accounts.models.users import validate_name
from accounts.names import check_name
from accounts.refusals import RefusedError, first_fault
from accounts.sockets import cut_sockets, tell_sockets
from games.models import Message, Status
from games.selectors.history import unfinished_tables
from games.services.play.broadcast import nudge, table_group
from games.services.play.commits import commit, locked
from games.services.players.withdrawal import withdraw, withdraw_from_rated_play
from moderation.models import Verb
from moderation.refusals import Refusal
from moderation.services.authority import Warrant


class ResetLink(NamedTuple):
    path: str


@transaction.atomic
def impose(
    *, warrant: Warrant, player: User, verb: Verb, measure: Measure, length: timedelta | None
) -> None:
    """Sanction a player for `length`, or for good."""
    warrant.check_player(player)
    shared = unfinished_tables(player).filter(
        status=Status.PLAYING, seats__player=warrant.moderator
    )
    if measure == Measure.SUSPENSION and shared.exists():
        raise RefusedError(Refusal.OWN_OPPONENT)
    sanction = tell(warrant, player, measure, length=length)
    warrant.log(verb, player, f"{sanction.until:%Y-%m-%d %H:%M %Z}" if sanction.until else "")
    if measure == Measure.SUSPENSION:
        withdraw(player)
        cut_sockets(player.pk, is_suspended=True)
    elif measure == Measure.RATED_BAR:
        withdraw_from_rated_play(player)


@transaction.atomic
def lift(*, warrant: Warrant, sanction: Sanction) -> None:
    warrant.check_sanction(sanction)
    if not Sanction.objects.in_force().filter(pk=sanction.pk).update(lifted_at=timezone.now()):
        raise RefusedError(Refusal.NOT_IN_FORCE)
    warrant.log(Verb.LIFT, sanction.player, sanction.measure)


@transaction.atomic
def rename(*, warrant: Warrant, player: User, name: str) -> None:
    warrant.check_player(player)
    if player.is_guest or not player.is_active:
        raise RefusedError(Refusal.NOT_RENAMEABLE)
    try:
        validate_name(name)
        check_name(name)
    except ValidationError as error:
        raise RefusedError(Refusal.BAD_NAME, why=first_fault(error)) from error
    warrant.log(Verb.RENAME, player, f"{player.username} → {name}")
    player.username = name
    player.save(update_fields=("username",))
    tell(warrant, player, Measure.RENAMED, name=name)
    for listed in unfinished_tables(player).order_by("pk"):
        with locked(listed.code) as table:
            commit(table)


@transaction.atomic
def remove_message(*, warrant: Warrant, message: Message) -> None:
    warrant.check_player(message.author)
    if not warrant.moderator.is_superuser and message.table.seat_of(warrant.moderator.pk):
        raise RefusedError(Refusal.OWN_GAME)
    if not Message.objects.filter(pk=message.pk, removed_at=None).update(removed_at=timezone.now()):
        raise RefusedError(Refusal.MESSAGE_REMOVED)
    warrant.log(Verb.REMOVE_MESSAGE, message.author, message.table.code)
    tell(warrant, message.author, Measure.MESSAGE_REMOVED, message=message.text or message.preset)
    nudge(table_group(message.table.code), "table.chatted")


def reset_link(*, warrant: Warrant, player: User) -> ResetLink:
    """A link to a page that sets a new password. It stops working once one is set."""
    if not warrant.moderator.is_superuser:
        raise RefusedError(Refusal.NOT_SUPERUSER)
    warrant.check_player(player)
    if player.is_guest or not player.is_active:
        raise RefusedError(Refusal.CANNOT_LOG_IN)
    if player.email and settings.MAIL_ENABLED:
        raise RefusedError(Refusal.HAS_EMAIL)
    warrant.log(Verb.RESET_LINK, player)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return ResetLink(reverse("account_reset_password_from_key", kwargs=key))


def tell(
    warrant: Warrant,
    player: User,
    measure: Measure,
    length: timedelta | None = None,
    **facts: object,
) -> Sanction:
    """Record a sanction on the player's own page, where they can appeal, and tell their tabs."""
    sanction = Sanction.objects.create(
        player=player,
        measure=measure,
        facts=facts,
        reason=warrant.reason,
        issued_by=warrant.moderator,
        until=timezone.now() + length if length else None,
    )
    tell_sockets(player.pk)
    return sanction
