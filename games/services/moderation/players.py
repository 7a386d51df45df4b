"""Actions on a player."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Measure, Sanction, User
from accounts.models.users import validate_name
from accounts.names import check_name
from accounts.sockets import cut_sockets, tell_sockets
from accounts.standing import describe
from games.models import Message, Status, Verb
from games.selectors.history import unfinished_tables
from games.services.broadcast import nudge, table_group
from games.services.errors import RefusedError
from games.services.moderation.authority import Warrant
from games.services.storage import commit, locked
from games.services.withdrawal import withdraw, withdraw_from_rated_play

MEASURES = {
    Verb.WARN: Measure.WARNING,
    Verb.MUTE: Measure.MUTE,
    Verb.BAR: Measure.RATED_BAR,
    Verb.HIDE: Measure.HIDDEN,
    Verb.SUSPEND: Measure.SUSPENSION,
}


@transaction.atomic
def impose(*, warrant: Warrant, player: User, verb: Verb, length: timedelta | None) -> None:
    """With no length, the sanction is permanent."""
    warrant.check_player(player)
    shared = unfinished_tables(player).filter(
        status=Status.PLAYING, seats__player=warrant.moderator
    )
    if verb == Verb.SUSPEND and shared.exists():
        raise RefusedError(_("That would forfeit a game that you are in. Finish it first."))
    sanction = tell(warrant, player, MEASURES[verb], length=length)
    until = sanction.until and _("until %(time)s") % {"time": f"{sanction.until:%Y-%m-%d %H:%M %Z}"}
    warrant.log(verb, player, until or _("permanent"))
    if verb == Verb.SUSPEND:
        withdraw(player)
        cut_sockets(player.pk, is_suspended=True)
    elif verb == Verb.BAR:
        withdraw_from_rated_play(player)


@transaction.atomic
def lift(*, warrant: Warrant, sanction: Sanction) -> None:
    warrant.check_sanction(sanction)
    if not Sanction.objects.in_force().filter(pk=sanction.pk).update(lifted_at=timezone.now()):
        raise RefusedError(_("That sanction is not in force."))
    warrant.log(Verb.LIFT, sanction.player, str(sanction))


@transaction.atomic
def rename(*, warrant: Warrant, player: User, name: str) -> None:
    warrant.check_player(player)
    if player.is_guest or not player.is_active:
        raise RefusedError(_("Only an active, registered player can be renamed."))
    try:
        validate_name(name)
        check_name(name)
    except ValidationError as error:
        raise RefusedError(error.messages[0]) from error
    warrant.log(Verb.RENAME, player, f"{player.username} → {name}")
    player.username = name
    player.save(update_fields=("username",))
    tell(warrant, player, Measure.RENAMED, _("Log in as %(name)s from now on.") % {"name": name})
    for listed in unfinished_tables(player).order_by("pk"):
        with locked(listed.code) as table:
            commit(table)


@transaction.atomic
def remove_message(*, warrant: Warrant, message: Message) -> None:
    warrant.check_player(message.author)
    if not warrant.moderator.is_superuser and message.table.seat_of(warrant.moderator.pk):
        raise RefusedError(_("You are in this game, so another moderator must take it."))
    if not Message.objects.filter(pk=message.pk, removed_at=None).update(removed_at=timezone.now()):
        raise RefusedError(_("That message has been removed already."))
    warrant.log(Verb.REMOVE_MESSAGE, message.author, message.table.code)
    tell(warrant, message.author, Measure.MESSAGE_REMOVED, f"“{message}”")
    nudge(table_group(message.table.code), "table.chatted")


def reset_link(*, warrant: Warrant, player: User) -> str:
    """The path of a page that sets a new password. It stops working once one is set."""
    if not warrant.moderator.is_superuser:
        raise RefusedError(_("Only a superuser can issue a password reset link."))
    warrant.check_player(player)
    if player.is_guest or not player.is_active:
        raise RefusedError(_("That account cannot log in."))
    if player.email and settings.MAIL_ENABLED:
        raise RefusedError(_("This player can reset their password by email."))
    warrant.log(Verb.RESET_LINK, player)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)


def tell(
    warrant: Warrant,
    player: User,
    measure: Measure,
    detail: str = "",
    length: timedelta | None = None,
) -> Sanction:
    """Put it on the player's own page, where they can appeal, and on the pages they have open."""
    sanction = Sanction.objects.create(
        player=player,
        measure=measure,
        detail=detail,
        reason=warrant.reason,
        issued_by=warrant.moderator,
        until=timezone.now() + length if length else None,
    )
    tell_sockets(player.pk, describe(sanction))
    return sanction
