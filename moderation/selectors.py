"""Queries for the moderators' pages. They never load a table's moves or secrets."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from accounts.models import Appeal, Sanction, User
from games.models import Conduct, Message, Rating, Table
from moderation.models import Case, ModerationEntry, Report

RECENT = 10
ATTACHED_TABLES = 20
REPORTED_LINES = 5
LINES_AROUND = 10


class Excerpt(NamedTuple):
    """A game, and the lines of its chat that surround the reports on it."""

    table: Table
    lines: list[Message]
    left_out: int


@dataclass(frozen=True, slots=True)
class Dossier:
    player: User
    case: Case | None
    reports: list[Report]
    attached: list[Excerpt]
    games: list[Table]
    messages: list[Message]
    ratings: list[Rating]
    conduct: Conduct | None
    sanctions: list[Sanction]
    other_cases: list[Case]
    log: list[ModerationEntry]


def dossier(player: User, case: Case | None) -> Dossier:
    """Gather a player's record, with the evidence for `case` and for any undecided appeal."""
    sanctions = player.sanctions.select_related("issued_by", "appeal")
    appealed = sanctions.filter(appeal__isnull=False, appeal__granted=None)
    cases = Q(case=case.pk if case else 0)
    for sanction in appealed:
        cases |= Q(case__in=player.cases.open_at(sanction.created_at))
    reports = Report.objects.filter(cases).select_related("reporter", "table").order_by("pk")
    codes = [report.table.code for report in reports if report.table]
    codes += [code for sanction in appealed for code in sanction.table_codes]
    tables = Table.objects.defer("last_secret", "moves").with_seats().order_by("-pk")
    attached = tables.filter(code__in=codes)[:ATTACHED_TABLES]
    return Dossier(
        player=player,
        case=case,
        reports=list(reports),
        attached=[
            _excerpt(table, [r for r in reports if r.table_id == table.pk]) for table in attached
        ],
        games=list(tables.filter(seats__player=player)[:RECENT]),
        messages=list(player.messages.filter(preset="").order_by("-pk")[:RECENT]),
        ratings=list(player.ratings.all()),
        conduct=Conduct.objects.filter(player=player).first(),
        sanctions=list(sanctions),
        other_cases=[other for other in player.cases.order_by("-pk") if other != case],
        log=list(player.moderation_entries.select_related("moderator")[:RECENT]),
    )


def _excerpt(table: Table, reports: list[Report]) -> Excerpt:
    """The chat around each reported message or time of report. With no report, the last lines."""
    chat = table.messages.select_related("author")
    lines: set[Message] = set()
    anchors: list[Report | None] = [*reports[:REPORTED_LINES]] or [None]
    for report in anchors:
        before = chat.filter(created_at__lte=report.created_at) if report else chat
        if report and report.message_id:
            before = chat.filter(pk__lte=report.message_id)
        latest = list(before.order_by("-pk")[: LINES_AROUND + 1])
        lines.update(
            latest, chat.filter(pk__gt=latest[0].pk if latest else 0).order_by("pk")[:LINES_AROUND]
        )
    return Excerpt(table, sorted(lines, key=lambda line: line.pk), chat.count() - len(lines))


def cases_for(moderator: User) -> QuerySet[Case]:
    """Every case except those about the moderator, which would show who reported them."""
    cases = Case.objects.exclude(subject=moderator).select_related("subject")
    return cases.annotate(report_count=Count("reports"))


def waiting_appeals(moderator: User) -> QuerySet[Appeal]:
    appeals = Appeal.objects.filter(granted=None).exclude(sanction__player=moderator)
    if not moderator.is_superuser:
        appeals = appeals.exclude(sanction__issued_by=moderator)
    return appeals.select_related("sanction__player").order_by("pk")
