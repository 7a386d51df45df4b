"""What clubs do when a player downloads their data, closes their account or becomes a bot."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Club, Member
from clubs.selectors.clubs import online_entries_of
from clubs.services.clubs import withdraw_from_events
from clubs.services.people import unlink_account
from games.refusals import Refusal
from realtime import stamps


def export(player: User) -> dict[str, Any]:
    entries = online_entries_of(player).values(
        "is_withdrawn", code=F("event__code"), name=F("event__name")
    )
    clubs = player.memberships.values("is_director", "is_removed", name=F("club__name"))
    people = player.people.values("name", "head_start", "is_retired", club_name=F("club__name"))
    return {"clubs": list(clubs), "events": list(entries), "club_people": list(people)}


def check_has_no_events(player: User) -> None:
    if online_entries_of(player).exists():
        raise RefusedError(Refusal.HAS_GAMES)


def warning(player: User) -> SafeString:
    return render_to_string("clubs/last_member.html", {"clubs": _alone_in(player)})


def erase(player: User) -> None:
    """Remove a closed account from its clubs, and delete any club that has no other member."""
    _hand_over(player)
    for club in _alone_in(player):
        club.delete()
    # The account's online results must not stay under a name that a director typed.
    for person in player.people.exclude(name=""):
        unlink_account(person=person, by=player)
    player.people.update(is_retired=True)
    player.memberships.all().delete()


def _alone_in(player: User) -> list[Club]:
    members = Member.objects.filter(is_removed=False)
    clubs = Club.objects.filter(members__in=members.filter(player=player))
    return list(clubs.exclude(members__in=members.exclude(player=player)))


def on_activity_changed(user: User, **kwargs: Any) -> None:
    if not user.is_active:
        _hand_over(user)


@transaction.atomic
def _hand_over(player: User) -> None:
    """Withdraw a player from events. A club left with no director promotes its earliest member."""
    theirs = Club.objects.filter(members__player=player).order_by("pk")
    clubs = list(theirs.select_for_update(no_key=True, of=("self",)))
    for club in clubs:
        withdraw_from_events(club, player)
        heir = club.current_members.order_by("-is_director", "pk").values("pk")[:1]
        club.members.filter(pk__in=heir).update(is_director=True)
        stamps.mark_changed(club.topic)
