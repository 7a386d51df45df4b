"""Detecting arranged results, and help from an engine. The limits are in `moderation.patterns`."""

from statistics import fmean

from django.db.models import QuerySet
from django.utils import timezone

from games.models import Outcome, Seat, Table
from games.policy import Pool
from games.selectors import withheld_winners
from moderation import patterns
from moderation.models import Concern, Report
from moderation.services.reports import file_report


def watch_for_abuse(table: Table) -> None:
    """File a report on each player of a rated game whose results match a suspicious pattern."""
    if table.winner is None or not table.pool or table.is_solo:
        return
    withheld = withheld_winners(table)
    for seat in table.occupants:
        findings = {
            Concern.FORFEITS: seat in withheld,
            Concern.LOPSIDED: seat.won and _is_on_a_lopsided_run(seat),
            Concern.WALKOUTS: table.rules.teams and seat.forfeited_at and _keeps_walking_out(seat),
        }
        for concern, is_found in findings.items():
            if is_found and seat.player:
                file_report(subject=seat.player, concern=concern, table=table)


def watch_for_engines(table: Table) -> None:
    """File a report on each person whose latest rated games like this one are too accurate."""
    if not table.pool:
        return
    usual = patterns.ENGINE_LIMITS[table.rules.players, table.rules.teams]
    for seat in table.occupants:
        if seat.player is None or seat.player.is_bot:
            continue
        accuracies = _accuracies_since_last_report(seat, usual.games)
        if patterns.is_engine_like(accuracies, usual):
            figures = {
                "accuracy": round(fmean(accuracies), 1),
                "careers": patterns.CAREERS,
                "career_games": patterns.CAREER_GAMES,
            }
            file_report(
                subject=seat.player,
                concern=Concern.ENGINE,
                table=table,
                figures=figures | usual._asdict(),
            )


def _accuracies_since_last_report(seat: Seat, games: int) -> list[int]:
    """A player's accuracy in their latest rated games that were played out at this seating."""
    rules, reports = seat.table.rules, Report.objects.filter(concern=Concern.ENGINE)
    seats = (
        Seat.objects.filter(player=seat.player_id, accuracy__isnull=False, forfeited_at=None)
        .filter(table__outcome=Outcome.TARGET, table__annulled_at=None)
        .filter(table__rule_values__players=rules.players, table__rule_values__teams=rules.teams)
        .exclude(table__pool="")
    )
    if last := reports.filter(case__subject=seat.player_id).order_by("created_at").last():
        seats = seats.filter(table__ended_at__gt=last.created_at)
    latest = seats.order_by("-table__ended_at", "-pk")[:games]
    return [past.accuracy or 0 for past in latest]


def _rated_seats(seat: Seat) -> QuerySet[Seat]:
    """The seats of this seat's player, in finished rated games against people."""
    seats = Seat.objects.finished().filter(player=seat.player_id)
    return seats.exclude(table__pool__in=("", Pool.SOLO)).select_related("table")


def _is_on_a_lopsided_run(seat: Seat) -> bool:
    if not all(opponent.was_easy_prey for opponent in _result(seat).opponents):
        return False
    latest = _rated_seats(seat).order_by("-table__ended_at", "-pk")[: patterns.LOPSIDED_RUN]
    return patterns.is_lopsided_run([_result(past) for past in latest])


def _result(seat: Seat) -> patterns.Result:
    opponents = [
        patterns.Opponent(
            player_id=other.player.pk,
            score=other.score or 0,
            forfeited=other.forfeited_at is not None,
            account_age=seat.table.created_at - other.player.date_joined,
            is_full_game=seat.table.rules.round_limit is None,
        )
        for other in seat.table.occupants
        if other.player and other.side != seat.side
    ]
    return patterns.Result(bool(seat.won), opponents)


def _keeps_walking_out(seat: Seat) -> bool:
    """Whether a player keeps leaving lost team games, which shields their partner's rating."""
    since = timezone.now() - patterns.TEAM_WALKOUT_WINDOW
    left = _rated_seats(seat).filter(table__rule_values__teams=True, forfeited_at__gt=since)
    return sum(past.side != past.table.winner for past in left) >= patterns.TEAM_WALKOUTS
