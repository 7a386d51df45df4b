"""Closing cases, and deciding appeals."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Appeal, Sanction
from games.models import Case, Verb
from games.services.errors import RefusedError
from games.services.moderation.authority import Warrant


@transaction.atomic
def close_case(*, warrant: Warrant, case: Case) -> None:
    warrant.check_player(case.subject)
    if not Case.objects.filter(pk=case.pk, closed_at=None).update(closed_at=timezone.now()):
        raise RefusedError(_("That case is closed already."))
    warrant.log(Verb.CLOSE_CASE, case.subject, str(case))


@transaction.atomic
def decide_appeal(*, warrant: Warrant, appeal: Appeal, granted: bool) -> None:
    """The reason is the player's answer. Granting an appeal lifts its sanction."""
    sanction = appeal.sanction
    warrant.check_sanction(sanction)
    if sanction.issued_by == warrant.moderator and not warrant.moderator.is_superuser:
        raise RefusedError(
            _("You issued this sanction, so another moderator must hear the appeal.")
        )
    waiting = Appeal.objects.filter(pk=appeal.pk, granted=None)
    if not waiting.update(granted=granted, answer=warrant.reason):
        raise RefusedError(_("That appeal has been decided already."))
    if granted:
        Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now())
    warrant.log(
        Verb.GRANT_APPEAL if granted else Verb.REJECT_APPEAL, sanction.player, str(sanction)
    )
