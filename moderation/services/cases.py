"""Closing cases, and deciding appeals."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import Appeal, Measure, Sanction
from accounts.refusals import RefusedError
from moderation.models import Case, Verb
from moderation.refusals import Refusal
from moderation.services.authority import Authority
from moderation.services.games import restore_games
from notifications.kinds import Kind
from notifications.services import notify


@transaction.atomic
def close_case(*, authority: Authority, case: Case) -> None:
    authority.check_player(case.subject)
    if not Case.objects.filter(pk=case.pk, closed_at=None).update(closed_at=timezone.now()):
        raise RefusedError(Refusal.CASE_CLOSED)
    authority.log(Verb.CLOSE_CASE, case.subject, str(case.pk))


@transaction.atomic
def decide_appeal(*, authority: Authority, appeal: Appeal, granted: bool) -> None:
    """Decide an appeal. Granting it lifts the sanction, and restores any games that it annulled."""
    sanction = appeal.sanction
    authority.check_sanction(sanction)
    if sanction.issued_by == authority.moderator and not authority.moderator.is_superuser:
        raise RefusedError(Refusal.OWN_SANCTION)
    waiting = Appeal.objects.filter(pk=appeal.pk, granted=None)
    if not waiting.update(granted=granted, answer=authority.reason):
        raise RefusedError(Refusal.APPEAL_DECIDED)
    if granted:
        Sanction.objects.filter(pk=sanction.pk, lifted_at=None).update(lifted_at=timezone.now())
    if granted and sanction.measure == Measure.ANNULLED:
        restore_games(authority=authority, sanction=sanction)
    kind = Kind.APPEAL_GRANTED if granted else Kind.APPEAL_REJECTED
    notify(sanction.player_id, kind, reverse("standing"))
    authority.log(
        Verb.GRANT_APPEAL if granted else Verb.REJECT_APPEAL, sanction.player, sanction.measure
    )
