"""The rows of a club's spreadsheets, in the active language. Each starts with its headings."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club, Event
from clubs.presenters.page import EventPage
from clubs.presenters.rows import rows_of
from clubs.presenters.words import event_tags
from clubs.selectors.people import by_name
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seasons import Seasons, SeasonTable
from clubs.spreadsheets import Rows

Row = Sequence[str | int]


def standings_of(event: Event) -> Rows:
    return [_standings_heading(), *_standings(Scoreboard(event))]


def season_of(table: SeasonTable) -> Rows:
    return [_season_heading(), *_season(table)]


def nights_of(table: SeasonTable, *, site: str) -> Rows:
    """Every night behind a season's figures, with a row for each person at it."""
    events = {event.pk: event for event in table.events}
    figures = [_("Rank"), _("Wins"), _("Difference")]
    rows: list[Row] = [[_("Name"), _("Event"), _("Date"), *figures, _("Counted"), _("Link")]]
    for person, total in table.rows:
        for night in total.nights:
            event, counts = events[night.event], _yes_or_no(night in total.counted)
            link, result = (
                site + event.get_absolute_url(),
                (night.rank, night.wins, night.difference),
            )
            rows.append([str(person), *_about(event), *result, counts, link])
    return rows


def everything_in(club: Club, *, site: str) -> dict[str, Rows]:
    """All that a club holds, by the name of its sheet."""
    pages = [EventPage(event) for event in club.events.order_by("pk")]
    match = [_("Match"), _("Table"), _("Name"), _("Points"), _("Wins")]
    of_each_event: dict[str, tuple[Row, Callable[[EventPage], Iterator[Row]]]] = {
        _("Standings"): (_standings_heading(), _event_standings),
        _("Matches"): (
            [*match, _("Head start"), _("Note"), _("Link")],
            partial(_matches, site=site),
        ),
        _("Score pads"): ([_("Match"), _("Table"), _("Round"), _("Name"), _("Pips")], _pads),
        _("Events"): ([_("Start time"), _("Options"), _("Link")], partial(_event, site=site)),
        _("Changes"): ([_("Time"), _("Director"), _("Description")], _changes),
    }
    sheets: dict[str, Rows] = {
        name: [
            [_("Event"), _("Date"), *heading],
            *([*_about(page.event), *row] for page in pages for row in rows_for(page)),
        ]
        for name, (heading, rows_for) in of_each_event.items()
    }
    return sheets | {
        _("Seasons"): list(_seasons(club)),
        _("People"): list(_people(club)),
        _("Members"): list(_members(club)),
        _("Club"): [
            [_("Name"), _("Description"), _("Open to all")],
            [club.name, club.description, _yes_or_no(club.is_open)],
        ],
    }


def _standings_heading() -> Row:
    return [_("Rank"), _("Name"), _("Matches"), _("Wins"), _("Difference"), _("Opponents’ wins")]


def _standings(board: Scoreboard) -> Iterator[Row]:
    for entry, row in board.standings:
        yield [row.rank, str(entry), row.played, row.wins, row.difference, row.opponents_wins]


def _event_standings(page: EventPage) -> Iterator[Row]:
    return _standings(page.board)


def _season_heading() -> Row:
    return [_("Rank"), _("Name"), _("Nights"), _("Counted"), _("Wins"), _("Difference")]


def _season(table: SeasonTable) -> Iterator[Row]:
    for person, row in table.rows:
        yield [row.rank, str(person), len(row.nights), len(row.counted), row.wins, row.difference]


def _matches(page: EventPage, *, site: str) -> Iterator[Row]:
    """A row for each side of each match."""
    for row in rows_of(page.board, page.board.matches):
        match = row.match
        table = match.number if match.is_contest else ""
        link = site + match.table.get_absolute_url() if match.table else ""
        for number, side in enumerate(row.sides):
            points = "" if side.points is None else side.points
            won = int(number == match.winner)
            yield [match.stage, table, side.name, points, won, side.head_start, row.note, link]


def _pads(page: EventPage) -> Iterator[Row]:
    for match in page.board.matches:
        for number, held in enumerate(match.pad_rounds, start=1):
            for name, pips in zip(page.board.side_names(match), held, strict=True):
                yield [
                    match.stage,
                    match.number,
                    number,
                    name,
                    _("Went out") if pips is None else pips,
                ]


def _event(page: EventPage, *, site: str) -> Iterator[Row]:
    event = page.event
    start = _time(event.starts_at) if event.starts_at else ""
    yield [start, " · ".join(event_tags(event)), site + event.get_absolute_url()]


def _changes(page: EventPage) -> Iterator[Row]:
    for at, who, words in page.log(page.event.changes.select_related("director").order_by("pk")):
        yield [_time(at), str(who), words]


def _seasons(club: Club) -> Iterator[Row]:
    terms = [_("Season"), _("First day"), _("Last day"), _("Best nights to count")]
    yield [*terms, *_season_heading()]
    for season in (seasons := Seasons(club)).listed:
        days = [season.first_day.isoformat(), season.last_day.isoformat()]
        for row in list(_season(seasons.table_of(season))) or [[]]:
            yield [season.name, *days, season.best_nights or "", *row]


def _people(club: Club) -> Iterator[Row]:
    yield [_("Name"), _("Account"), _("Head start"), _("Retired")]
    for person in by_name(club.people.all()):
        yield [str(person), person.username, person.head_start, _yes_or_no(person.is_retired)]


def _members(club: Club) -> Iterator[Row]:
    yield [_("Account"), _("Director")]
    for member in club.current_members.select_related("player").order_by("pk"):
        yield [member.player.username, _yes_or_no(member.is_director)]


def _about(event: Event) -> Row:
    return [event.name, event.shown_day.isoformat()]


def _time(moment: datetime) -> str:
    return timezone.localtime(moment).isoformat(" ", "minutes")


def _yes_or_no(is_so: bool) -> str:
    return _("Yes") if is_so else _("No")
