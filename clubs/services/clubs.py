"""Creating, editing and deleting a club, and managing its members."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from accounts.models import User
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from clubs.models import Club, Entry, Match, Member, Verb
from clubs.refusals import Refusal
from clubs.selectors.clubs import online_entries_of
from clubs.services.changes import changing, changing_club, log
from games.models import LIVE, new_code
from realtime import stamps

SLUG_LENGTH = 40


@transaction.atomic
def create_club(*, director: User, name: str, description: str = "", is_open: bool = False) -> Club:
    check_not_sanctioned(director)
    text = {"name": name, "description": description, "is_open": is_open, "written_by": director}
    slug, is_new = slugify(name)[:SLUG_LENGTH].strip("-_") or "club", False
    wanted = slug if slug != "new" else "new-club"
    while not is_new:
        club, is_new = Club.objects.get_or_create(slug=wanted, defaults=text)
        wanted = f"{slug}-{new_code()[:4]}"
    club.members.create(player=director, is_director=True)
    return club


def edit_club(*, club: Club, director: User, name: str, description: str, is_open: bool) -> None:
    with _locked(club, director) as locked:
        if (name, description) != (locked.name, locked.description):
            locked.written_by = director
        locked.name, locked.description, locked.is_open = name, description, is_open
        locked.save()


def replace_invitation(*, club: Club, director: User) -> None:
    with _locked(club, director):
        Club.objects.filter(pk=club.pk).update(invitation=new_code())


def delete_club(*, club: Club, director: User) -> None:
    with _locked(club, director):
        if Match.objects.filter(event__club=club, table__status__in=LIVE).exists():
            raise RefusedError(Refusal.GAMES_UNDER_WAY)
        club.delete()


def is_invited(club: Club, invitation: str) -> bool:
    return secrets.compare_digest(club.invitation.encode(), invitation.encode(errors="replace"))


def join_club(*, club: Club, player: User, invitation: str = "") -> None:
    check_not_sanctioned(player)
    if club.member(player):
        return
    is_welcome = club.is_open and not club.members.filter(player=player).exists()
    if not (is_welcome or is_invited(club, invitation)):
        raise RefusedError(Refusal.NEEDS_INVITATION)
    is_alone = not club.current_members.exists()
    joined = {"is_removed": False, "is_director": is_alone}
    club.members.update_or_create(player=player, defaults=joined)
    stamps.mark_changed(club.topic)


def leave_club(*, club: Club, player: User) -> None:
    with _locked(club):
        club.current_members.filter(player=player).delete()
        withdraw_from_events(club, player)


def remove_member(*, club: Club, director: User, name: str) -> None:
    with _locked(club, director):
        member = member_named(club, name)
        club.members.filter(pk=member.pk).update(is_removed=True, is_director=False)
        withdraw_from_events(club, member.player, by=director)


def set_director(*, club: Club, director: User, name: str, directs: bool) -> None:
    with _locked(club, director):
        club.members.filter(pk=member_named(club, name).pk).update(is_director=directs)


def withdraw_from_events(club: Club, player: User, *, by: User | None = None) -> None:
    entered = online_entries_of(player).filter(event__club=club, event__ended_at=None)
    withdraw_entries(entered, by=by)


def withdraw_entries(entries: QuerySet[Entry], *, by: User | None) -> None:
    for entry in entries.filter(is_withdrawn=False).order_by("event"):
        with changing(entry.event_id) as event:
            entry.is_withdrawn = True
            entry.save(update_fields=("is_withdrawn",))
            log(event, by, Verb.WITHDREW, [entry.pk])


def member_named(club: Club, name: str) -> Member:
    named = User.objects.named(name.removeprefix("@"))
    member = club.current_members.filter(player__in=named).select_related("player").first()
    if member is None:
        raise RefusedError(Refusal.NOT_A_MEMBER, name=name)
    return member


@contextmanager
def _locked(club: Club, director: User | None = None) -> Iterator[Club]:
    """Lock a club for a change, and refuse the change if it leaves the club with no director."""
    with changing_club(club, director) as locked:
        yield locked
        if club.pk and not locked.current_members.filter(is_director=True).exists():
            raise RefusedError(Refusal.LAST_DIRECTOR)
