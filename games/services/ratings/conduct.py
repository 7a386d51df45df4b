"""Keeping count of no-shows and abandoned games."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Measure, User
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from games.models import Conduct, Offence, Seat, Table
from games.policy import conduct as policy
from games.refusals import Refusal
from games.selectors.conduct import pause_refusal


@transaction.atomic
def strike(seat: Seat, offence: Offence) -> None:
    conduct, _created = Conduct.objects.select_for_update().get_or_create(player_id=seat.player_id)
    conduct.strikes, conduct.last_offence = policy.after_strike(conduct.strikes), offence
    if pause := policy.pause_for(conduct.strikes):
        conduct.paused_until = timezone.now() + pause
    conduct.save()


def credit_finished_game(table: Table) -> None:
    stayed = [seat.player_id for seat in table.people if seat.away_since is None]
    marked = Conduct.objects.filter(player__in=stayed, strikes__gt=0)
    for conduct in marked.select_for_update().order_by("pk"):
        conduct.strikes = policy.after_finished_game(conduct.strikes)
        conduct.save()


def check_may_play_rated(player: User) -> None:
    if player.is_guest:
        raise RefusedError(Refusal.GUEST_UNRATED)
    check_not_sanctioned(player, Measure.RATED_BAR)
    if pause := pause_refusal(Conduct.objects.filter(player=player).first()):
        raise pause
