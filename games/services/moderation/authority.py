"""Who may act on what, and the log that every action enters."""

from dataclasses import dataclass

from django.contrib.auth.models import Group, Permission
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from accounts.standing import is_suspended
from games.models import Case, ModerationEntry, Table, Verb
from games.services.errors import RefusedError

MODERATE = "games.moderate"
GROUP_NAME = "Moderators"
VIEWED_MODELS = (
    "appeal",
    "case",
    "message",
    "moderationentry",
    "rating",
    "ratingchange",
    "sanction",
    "seat",
    "table",
    "user",
)


def is_moderator(user: User) -> bool:
    return user.has_perm(MODERATE) and not is_suspended(user)


@dataclass(frozen=True, slots=True)
class Warrant:
    """A moderator, with their reason for one action. Making one checks both."""

    moderator: User
    reason: str

    def __post_init__(self) -> None:
        if not is_moderator(self.moderator):
            raise RefusedError(_("Only moderators can do that."))
        if not self.reason.strip():
            raise RefusedError(_("Every action needs a reason."))

    def check_player(self, player: User) -> None:
        if player == self.moderator:
            raise RefusedError(_("You cannot act on yourself."))
        if self.moderator.is_superuser:
            return
        if player.is_staff or player.is_superuser:
            raise RefusedError(_("Only a superuser can act on staff."))
        for case in player.cases.filter(closed_at=None):
            self.check_case(case)

    def check_case(self, case: Case) -> None:
        """A superuser may take a case that they reported: a small club has nobody else."""
        own = Q(reporter=self.moderator) | Q(table__seats__player=self.moderator)
        if not self.moderator.is_superuser and case.reports.filter(own).exists():
            raise RefusedError(_("This case involves you, so another moderator must take it."))

    def check_sanction(self, sanction: Sanction) -> None:
        """The case that led to it counts, though it may have been closed since."""
        self.check_player(sanction.player)
        issued = sanction.created_at
        for case in sanction.player.cases.filter(created_at__lte=issued, closed_at__gte=issued):
            self.check_case(case)

    def check_table(self, table: Table) -> None:
        if table.seat_of(self.moderator.pk):
            raise RefusedError(_("You are in this game, so another moderator must take it."))
        for seat in table.occupants:
            if seat.player:
                self.check_player(seat.player)

    def log(self, verb: Verb, player: User | None, detail: str = "") -> None:
        ModerationEntry.objects.create(
            moderator=self.moderator, verb=verb, player=player, detail=detail, reason=self.reason
        )


def set_up_moderators_group() -> None:
    """Nothing in it lets a member add, change or delete anything by hand."""
    names = ["moderate", *(f"view_{model}" for model in VIEWED_MODELS)]
    ours = Permission.objects.filter(content_type__app_label__in=("accounts", "games"))
    group, _created = Group.objects.get_or_create(name=GROUP_NAME)
    group.permissions.add(*ours.filter(codename__in=names))
