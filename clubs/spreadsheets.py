"""Exporting results as CSV and Excel files, in which no name can run as a formula."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO, StringIO

from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.models import Club, Event
from clubs.selectors import Scoreboard

Rows = Sequence[Sequence[str | int]]

FORMULA_STARTS = ("=", "+", "-", "@", "\N{FULLWIDTH EQUALS SIGN}")
# Excel in Spain splits a line at every semicolon, even in a quoted cell, so text after a semicolon
# could start a formula too.
CELL_BREAK = ";"


def standings_of(event: Event) -> Rows:
    return [_standings_heading(), *_standings(Scoreboard(event))]


def results_of(club: Club) -> dict[str, Rows]:
    """The standings and the matches of all a club's events, by the name of their sheet."""
    which = [_("Event"), _("Date")]
    standings: list[list[str | int]] = [[*which, *_standings_heading()]]
    matches: list[list[str | int]] = [[*which, _("Stage"), _("Name"), _("Result"), _("Name")]]
    for event in club.events.filter(paired__gt=0).order_by("pk"):
        board, day = Scoreboard(event), timezone.localdate(event.starts_at or event.created_at)
        about = (event.name, day.isoformat())
        standings += [[*about, *row] for row in _standings(board)]
        matches += [
            [*about, match.stage, str(match.first), match.score_text, str(match.second or "")]
            for match in board.matches()
        ]
    return {_("Standings"): standings, _("Matches"): matches}


def as_csv(rows: Rows) -> str:
    """The rows as CSV, starting with the byte order mark that Excel needs to detect UTF-8."""
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [_escape_formulas(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return f"\ufeff{text.getvalue()}"


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    import xlsxwriter  # noqa: PLC0415

    with xlsxwriter.Workbook(file := BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    # Plain `write` would take some names for formulas or links.
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(number, column, cell, None if number else bold)
            sheet.autofit()
    return file.getvalue()


def _escape_formulas(text: str) -> str:
    parts = text.split(CELL_BREAK)
    return CELL_BREAK.join("'" * p.lstrip(' "').startswith(FORMULA_STARTS) + p for p in parts)


def _standings_heading() -> list[str | int]:
    return [_("Rank"), _("Name"), _("Matches"), _("Wins"), _("Difference"), _("Opponents’ wins")]


def _standings(board: Scoreboard) -> Iterator[list[str | int]]:
    for entry, row in board.standings:
        yield [row.rank, str(entry), row.played, row.wins, row.difference, row.opponents_wins]
