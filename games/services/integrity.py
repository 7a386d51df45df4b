"""Noticing arranged results as a rated game ends. `games.policy.integrity` has the numbers."""

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Concern, Outcome, Seat, Table
from games.policy import integrity as policy
from games.policy.elo import Pool
from games.services.reports import file_report


def withheld_winners(table: Table) -> list[Seat]:
    """Those whom this forfeit must not pay, because the same pair has had its few today."""
    if table.outcome != Outcome.FORFEIT:
        return []
    earlier = Table.objects.exclude(pk=table.pk).exclude(pool="")
    earlier = earlier.filter(
        outcome=Outcome.FORFEIT, ended_at__gt=timezone.now() - policy.PAIR_FORFEIT_WINDOW
    )
    leavers = [seat.player_id for seat in table.occupants if seat.forfeited_at]
    return [
        seat
        for seat in table.people
        if seat.won
        and any(
            earlier.filter(seats__player=seat.player_id).filter(seats__player=leaver).count()
            >= policy.PAIR_FORFEITS
            for leaver in leavers
        )
    ]


def watch_for_abuse(table: Table, withheld: list[Seat]) -> None:
    if table.pool == Pool.SOLO:
        return
    for seat in table.occupants:
        findings = {
            Concern.FORFEITS: seat in withheld,
            Concern.LOPSIDED: seat.won and _is_on_a_lopsided_run(seat),
            Concern.WALKOUTS: table.teams and seat.forfeited_at and _keeps_walking_out(seat),
        }
        for concern, is_found in findings.items():
            if is_found and seat.player:
                file_report(subject=seat.player, concern=concern, table=table)


def _rated_seats(seat: Seat) -> QuerySet[Seat]:
    """This player's, in finished games against people."""
    seats = Seat.objects.finished().filter(player=seat.player_id)
    return seats.exclude(table__pool__in=("", Pool.SOLO)).select_related("table")


def _is_on_a_lopsided_run(seat: Seat) -> bool:
    if not all(opponent.was_easy_prey for opponent in _result(seat).opponents):
        return False
    latest = _rated_seats(seat).order_by("-table__ended_at", "-pk")[: policy.LOPSIDED_RUN]
    return policy.is_lopsided_run([_result(past) for past in latest])


def _result(seat: Seat) -> policy.Result:
    opponents = [
        policy.Opponent(
            player_id=other.player.pk,
            score=other.score or 0,
            forfeited=other.forfeited_at is not None,
            account_age=seat.table.created_at - other.player.date_joined,
        )
        for other in seat.table.occupants
        if other.player and other.side != seat.side
    ]
    return policy.Result(bool(seat.won), opponents)


def _keeps_walking_out(seat: Seat) -> bool:
    """A leaver's partner loses nothing, so leaving every lost game would shield that partner."""
    since = timezone.now() - policy.TEAM_WALKOUT_WINDOW
    left = _rated_seats(seat).filter(table__teams=True, forfeited_at__gt=since)
    return sum(past.side != past.table.winner for past in left) >= policy.TEAM_WALKOUTS
