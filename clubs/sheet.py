"""Cutting pasted text into rows and columns, and guessing which columns hold names."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from accounts.spelling import unaccented
from accounts.words.text import plain

MOST_COLUMNS = 40
MOST_HEADING_ROWS = 6

# These patterns only choose which columns start out ticked. The director sees every line before
# anyone is entered.
_NAME_WORD = (
    r"(?:sur|nick|user)?names?|players?|partners?|pairs?|participants?|members?|attendees?"
    r"|nombres?|apellidos?|jugador(?:es|as?)?|parejas?|companer[oa]|participantes?|socios?"
)
_OTHER_WORD = r"full|first|last|given|family|your|and|list|of|teams?|completo|y|lista|de|equipos?"
_NAME_HEADING = re.compile(rf"(?:(?:{_NAME_WORD}|{_OTHER_WORD})(?: ?\d)?(?:\W+|$))+")
_NUMBER_OR_SUM = re.compile(r"[\d\s().,+/:#$£€-]*")
_YES_OR_NO = frozenset({"yes", "no", "si", "y", "n", "x", "true", "false", "paid", "pagado"})


def is_name_heading(cell: str) -> bool:
    """
    >>> is_name_heading("Nombre y apellidos"), is_name_heading("Gary Player")
    (True, False)
    """
    return bool(_NAME_HEADING.fullmatch(unaccented(cell).casefold().replace("_", " ")))


def _is_data(cell: str) -> bool:
    """Whether a cell is a number, a date, an email address or a yes or no, and so not a name."""
    is_answer = unaccented(cell).casefold() in _YES_OR_NO
    return is_answer or "@" in cell[1:] or bool(_NUMBER_OR_SUM.fullmatch(cell))


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Sequence[str]]
    """The cells, in rows of equal length. No row and no column is empty."""

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Sheet | None":
        """Parse lines as a sheet if any has tabs, or most have commas or semicolons. Else None."""
        cuts = {mark: [_cells(line, mark) for line in lines] for mark in "\t;,"}
        wide = {mark: sum(_filled(row) > 1 for row in rows) for mark, rows in cuts.items()}
        is_in_most = {mark: count > max(1, len(lines) / 2) for mark, count in wide.items()}
        delimiter = next(filter(is_in_most.get, cuts), "\t")
        if not wide[delimiter]:
            return None
        columns = filter(any, zip_longest(*cuts[delimiter], fillvalue=""))
        return cls([row for row in zip(*columns, strict=True) if any(row)])

    @cached_property
    def heading_rows(self) -> int:
        """How many rows at the top are the columns' headings, and any titles above those."""
        naming = [_filled(row) > 1 and any(map(is_name_heading, row)) for row in self.rows]
        # A list that goes on "Player 2", "Player 3" has no heading.
        if naming.count(True) == 1 and naming.index(True) < MOST_HEADING_ROWS:
            return naming.index(True) + 1
        return any(
            top and not _is_data(top) and len(body) > 1 and all(map(_is_data, body))
            for top, *body in zip(*self.rows, strict=True)
        )

    @cached_property
    def columns(self) -> list[list[str]]:
        """The filled cells of each column, below any heading."""
        return [
            list(filter(None, cells[self.heading_rows :])) for cells in zip(*self.rows, strict=True)
        ]

    @cached_property
    def text_columns(self) -> list[int]:
        """The columns that might hold names."""
        return [
            number
            for number, cells in enumerate(self.columns)
            if sum(map(_is_data, cells)) < len(cells) / 2
        ]

    @property
    def headed_as_names(self) -> list[int]:
        top = self.rows[self.heading_rows - 1]
        return [n for n in self.text_columns if self.heading_rows and is_name_heading(top[n])]

    def has_single_words(self, column: int) -> bool:
        """Whether a column looks like first names, or last names."""
        cells = self.columns[column]
        return sum(" " not in cell for cell in cells) > len(cells) / 2


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _cells(line: str, delimiter: str) -> list[str]:
    """Split one line into cells. Lines are parsed singly, so a stray quote affects only its own."""
    quote = None if line.count('"') % 2 else '"'
    (cells,) = csv.reader([line], delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    return [" ".join(plain(cell).split()) for cell in cells[:MOST_COLUMNS]]
