"""Moderators' actions on a player: sanctions, renaming, removing text, and password resets."""

from datetime import timedelta
from typing import Any, NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.login.sockets import close_sockets
from accounts.models import Measure, Sanction, User
from accounts.people.names import check_name, check_not_reserved, release_name
from accounts.refusals import RefusedError, first_error_message
from accounts.spelling import tidy, validate_name
from games import hooks
from games.models import Message, Status
from games.selectors import unfinished_tables
from games.services import commit, locked, refresh_chat, withdraw, withdraw_from_rated_play
from moderation.models import ModerationEntry, Report, Verb
from moderation.refusals import Refusal
from moderation.services.authority import Authority
from notifications.kinds import Kind
from notifications.services import notify

SECOND_PRESS = timedelta(minutes=1)


class ResetLink(NamedTuple):
    path: str


@transaction.atomic
def impose(
    *, authority: Authority, player: User, verb: Verb, measure: Measure, length: timedelta | None
) -> None:
    """Sanction a player for `length`, or for good."""
    authority.check_player(player)
    shared = unfinished_tables(player).filter(
        status=Status.PLAYING, seats__player=authority.moderator
    )
    if measure == Measure.SUSPENSION and shared.exists():
        raise RefusedError(Refusal.OWN_OPPONENT)
    # Lock the player, so that the second request of a double click finds the first's sanction.
    User.objects.lock(player.pk)
    same = player.sanctions.in_force(measure).filter(
        reason=authority.reason, issued_by=authority.moderator
    )
    if any(
        _length(old) == length for old in same.filter(created_at__gt=timezone.now() - SECOND_PRESS)
    ):
        return
    sanction = issue_sanction(authority, player, measure, length=length)
    authority.log(verb, player, f"{sanction.until:%Y-%m-%d %H:%M %Z}" if sanction.until else "")
    if measure == Measure.SUSPENSION:
        withdraw(player)
        close_sockets(player.pk, is_suspended=True)
    elif measure == Measure.RATED_BAR:
        withdraw_from_rated_play(player)


def _length(sanction: Sanction) -> timedelta | None:
    return sanction.until - sanction.created_at if sanction.until else None


@transaction.atomic
def lift(*, authority: Authority, sanction: Sanction) -> None:
    authority.check_sanction(sanction)
    if not Sanction.objects.in_force().filter(pk=sanction.pk).update(lifted_at=timezone.now()):
        raise RefusedError(Refusal.NOT_IN_FORCE)
    authority.log(Verb.LIFT, sanction.player, sanction.measure)


@transaction.atomic
def rename(*, authority: Authority, player: User, name: str) -> None:
    authority.check_player(player)
    if (player.is_guest and not player.nickname) or not player.is_active:
        raise RefusedError(Refusal.NOT_RENAMEABLE)
    try:
        validate_name(name := tidy(name))
        check_not_reserved(name) if player.is_guest else check_name(name, owner=player)
    except ValidationError as error:
        raise RefusedError(Refusal.BAD_NAME, why=first_error_message(error)) from error
    authority.log(Verb.RENAME, player, f"{player.nickname or player.username} → {name}")
    if player.is_guest:
        player.nickname = name
        issue_sanction(authority, player, Measure.RENAMED, nickname=name)
    else:
        release_name(player)
        player.username = name
        issue_sanction(authority, player, Measure.RENAMED, name=name)
    player.save(update_fields=("username", "likeness", "nickname"))
    for listed in unfinished_tables(player).order_by("pk"):
        with locked(listed.code) as table:
            commit(table)


@transaction.atomic
def remove_message(*, authority: Authority, message: Message) -> None:
    authority.check_player(message.author)
    if not authority.moderator.is_superuser and message.table.seat_of(authority.moderator.pk):
        raise RefusedError(Refusal.OWN_GAME)
    if not Message.objects.filter(pk=message.pk, removed_at=None).update(removed_at=timezone.now()):
        raise RefusedError(Refusal.MESSAGE_REMOVED)
    authority.log(Verb.REMOVE_MESSAGE, message.author, message.table.code)
    quoted: dict[str, Any] = {"message": message.text} if message.text else {}
    issue_sanction(authority, message.author, Measure.MESSAGE_REMOVED, **quoted)
    refresh_chat(message.table.code)


@transaction.atomic
def remove_text(*, authority: Authority, report: Report) -> None:
    author, (kind, _colon, key) = report.case.subject, report.text_key.partition(":")
    authority.check_player(author)
    if kind not in hooks.texts or not hooks.texts[kind].remove(key):
        raise RefusedError(Refusal.TEXT_GONE)
    authority.log(Verb.REMOVE_TEXT, author, report.text_key)
    issue_sanction(authority, author, Measure.TEXT_REMOVED, message=report.quote)


def reset_link(*, authority: Authority, player: User) -> ResetLink:
    """Make a link with which the player sets a new password. It stops working once one is set."""
    if not authority.moderator.is_superuser:
        raise RefusedError(Refusal.NOT_SUPERUSER)
    authority.check_player(player)
    if player.is_guest or not player.is_active:
        raise RefusedError(Refusal.CANNOT_LOG_IN)
    authority.log(Verb.RESET_LINK, player)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return ResetLink(reverse("account_reset_password_from_key", kwargs=key))


def log_activity(user: User, by: User, reason: str, **kwargs: object) -> None:
    """Log that a superuser has deactivated an account in its admin page, or reactivated it."""
    verb = Verb.REACTIVATE if user.is_active else Verb.DEACTIVATE
    ModerationEntry.objects.create(moderator=by, verb=verb, player=user, reason=reason)


def issue_sanction(
    authority: Authority,
    player: User,
    measure: Measure,
    length: timedelta | None = None,
    **facts: object,
) -> Sanction:
    """Create a sanction, which the player can see and appeal, and notify the player."""
    now = timezone.now()
    sanction = Sanction.objects.create(
        player=player,
        measure=measure,
        facts=facts,
        reason=authority.reason,
        issued_by=authority.moderator,
        created_at=now,
        until=now + length if length else None,
    )
    notify(player.pk, Kind.SANCTIONED, reverse("standing"))
    return sanction
