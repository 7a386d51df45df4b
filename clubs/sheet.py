"""Cutting pasted text into rows and columns, and guessing which columns hold names."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from accounts.spelling import unaccented

MOST_COLUMNS = 40

# These only set the first ticks. The director sees every line before anyone is entered.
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
    """Whether a cell is a number, a date, an email address or an answer, and so is no name."""
    is_answer = unaccented(cell).casefold() in _YES_OR_NO
    return is_answer or "@" in cell[1:] or bool(_NUMBER_OR_SUM.fullmatch(cell))


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Sequence[str]]
    """All of one length. No row and no column is empty."""

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Sheet | None":
        """The lines as a sheet, if they are one: with tabs, or commas or semicolons in most."""
        for delimiter in "\t;,":
            rows = [_cells(line, delimiter) for line in lines]
            wide = sum(len(list(filter(None, row))) > 1 for row in rows)
            if wide and (delimiter == "\t" or wide > max(1, len(rows) / 2)):
                columns = filter(any, zip_longest(*rows, fillvalue=""))
                return cls([row for row in zip(*columns, strict=True) if any(row)])
        return None

    @cached_property
    def has_heading(self) -> bool:
        first, *rest = ([cell for cell in row if is_name_heading(cell)] for row in self.rows[:2])
        is_over_data = any(
            top and not _is_data(top) and len(body) > 1 and all(map(_is_data, body))
            for top, *body in zip(*self.rows, strict=True)
        )
        return is_over_data or (bool(first) and rest != [] and not rest[0])

    @cached_property
    def columns(self) -> list[list[str]]:
        """The filled cells of each column, below any heading."""
        return [
            list(filter(None, cells[self.has_heading :])) for cells in zip(*self.rows, strict=True)
        ]

    @cached_property
    def wordy(self) -> list[int]:
        """The columns that might hold names."""
        return [
            number
            for number, cells in enumerate(self.columns)
            if sum(map(_is_data, cells)) < len(cells) / 2
        ]

    @property
    def headed_as_names(self) -> list[int]:
        top = self.rows[0]
        names_each_column = self.has_heading and sum(map(bool, top)) > 1
        return [n for n in self.wordy if names_each_column and is_name_heading(top[n])]

    def has_single_words(self, column: int) -> bool:
        """Whether a column looks like first names, or last names."""
        cells = self.columns[column]
        return sum(" " not in cell for cell in cells) > len(cells) / 2


def _cells(line: str, delimiter: str) -> list[str]:
    """A line's cells. It is read alone, so that a stray quote cannot swallow the lines after it."""
    quote = None if line.count('"') % 2 else '"'
    (cells,) = csv.reader([line], delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    return [" ".join(cell.split()) for cell in cells[:MOST_COLUMNS]]
