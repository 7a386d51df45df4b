"""Checking whom and what a moderator may act on, and logging each action."""

from dataclasses import dataclass

from django.db.models import Q

from accounts.models import Sanction, User
from accounts.refusals import RefusedError
from games.models import Table
from moderation.models import Case, ModerationEntry, Verb
from moderation.refusals import Refusal
from moderation.services.moderators import is_moderator


@dataclass(frozen=True, slots=True)
class Authority:
    """A moderator and their reason for an action. It refuses a non-moderator or a blank reason."""

    moderator: User
    reason: str

    def __post_init__(self) -> None:
        if not is_moderator(self.moderator):
            raise RefusedError(Refusal.NOT_MODERATOR)
        if not self.reason.strip():
            raise RefusedError(Refusal.NO_REASON)

    def check_player(self, player: User) -> None:
        if player == self.moderator:
            raise RefusedError(Refusal.SELF)
        if self.moderator.is_superuser:
            return
        if player.is_staff or player.is_superuser:
            raise RefusedError(Refusal.STAFF)
        for case in player.cases.filter(closed_at=None):
            self.check_case(case)

    def check_case(self, case: Case) -> None:
        """Refuse a moderator involved in the case, unless a superuser, who may be the only one."""
        own = Q(reporter=self.moderator) | Q(table__seats__player=self.moderator)
        if not self.moderator.is_superuser and case.reports.filter(own).exists():
            raise RefusedError(Refusal.OWN_CASE)

    def check_sanction(self, sanction: Sanction) -> None:
        """Like `check_player`, and also check each case that was open when the sanction began."""
        self.check_player(sanction.player)
        for case in sanction.player.cases.open_at(sanction.created_at):
            self.check_case(case)

    def check_table(self, table: Table) -> None:
        if table.seat_of(self.moderator.pk):
            raise RefusedError(Refusal.OWN_GAME)
        for seat in table.occupants:
            if seat.player:
                self.check_player(seat.player)

    def log(self, verb: Verb, player: User | None, detail: str = "") -> None:
        ModerationEntry.objects.create(
            moderator=self.moderator, verb=verb, player=player, detail=detail, reason=self.reason
        )
