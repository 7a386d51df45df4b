"""Reading a pasted list of names. The result is a guess, which a director checks before entry."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from accounts.refusals import RefusedError
from accounts.words.text import plain, strip_invisible
from clubs.refusals import Refusal
from clubs.sheet import Sheet, is_name_heading

MOST_CHARACTERS = 100_000
MOST_LINES = 600
LONGEST_LINE = 5000
_HALF_NAMES_IN_A_PAIR = 4

# Zero-width joiners and non-joiners are kept, because Persian and emoji need them.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_BULLET = re.compile(r" *(?:\d{1,3}(?:[.)](?!\d)| ?- )|[-*\N{EN DASH}](?: |$)|•) *")
_BARE_NUMBER = re.compile(r" *\d{1,3}(?: +|$)")
_COMMAS = ",;\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}\N{FULLWIDTH SEMICOLON}"
_COMMA = re.compile(f"[{_COMMAS}]")
_AND_SIGN = re.compile(r"[&/\N{FULLWIDTH AMPERSAND}]|(?<![\d=])\+(?!\d)| and ", re.IGNORECASE)
# "Ortega y Gasset" is one name. So these words separate names only in a pair that has no other
# separator, or at the end of a series.
_SPANISH_AND = re.compile(" (?:y|e(?= h?i)|con|with) ", re.IGNORECASE)
_EMAIL = r"(?<![^ (<:,;])[^ @(<:,;]{1,64}@[^ ,;]+"
_PHONE = r"(?<!\w)\+?\(?\d(?:[ ()./-]{0,2}\d){6,}|\+?\d{9,}"
_CONTACT = re.compile(rf"{_EMAIL}|(?:\b(?i:tel|tlf|phone|m[oó]vil)[.: ]{{0,3}})?(?:{_PHONE})")
# A message that was copied from a chat starts with its time. We take its sender as the name.
_MESSAGE = re.compile(
    r"^\[?[\d/.,\- ]{0,14}\d:\d\d[\d/.,: APMapm]{0,20}(?:\] | - )([^:\t]{1,60}): .*"
)
_TRIM = f"{_COMMAS} :-\N{EN DASH}"

Names = tuple[str, ...]


class Line(NamedTuple):
    names: Names
    is_heading: bool = False


class Reading(NamedTuple):
    """How to read a list: which columns hold names, and whether to split lines."""

    columns: Sequence[int]
    splits: bool
    """Whether a line can hold several entries."""


class Roster(NamedTuple):
    lines: list[Line]
    reading: Reading
    sheet: Sheet | None
    is_plain: bool
    """Whether each line is one entry, word for word, so that nothing was guessed."""


def name_key(name: str) -> str:
    """A key for comparing names, which ignores case and differences of Unicode form."""
    return unicodedata.normalize("NFKC", strip_invisible(name)).casefold()


def tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(plain(_INVISIBLE.sub("", name)).split()))


def read_roster(text: str, *, in_pairs: bool, reading: Reading | None = None) -> Roster:
    """Parse a pasted list as `reading` says or, without one, in the way that seems likeliest.

    >>> [line.names for line in read_roster("1. Ann & Ben\\n2. Cat y Dev", in_pairs=True).lines]
    [('Ann', 'Ben'), ('Cat', 'Dev')]
    """
    listed = _lines_of(text)
    numbered = [(_MESSAGE.sub(r"\1", line), is_item) for line, is_item in listed]
    if sheet := Sheet.of([line for line, _is_item in numbered]):
        roster = _read_sheet(sheet, in_pairs, reading or _guess_reading(sheet, in_pairs=in_pairs))
    else:
        roster = _read_list(numbered, in_pairs, reading or Reading((), splits=True))
    if len(roster.lines) > MOST_LINES:
        raise RefusedError(Refusal.LONG_LIST, limit=MOST_LINES)
    return roster._replace(is_plain=roster.is_plain and numbered == listed)


def _lines_of(text: str) -> list[tuple[str, bool]]:
    """Each non-blank line without its number or bullet, and whether it had a number or bullet."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_LINES:
        raise RefusedError(Refusal.LONG_LIST, limit=MOST_LINES)
    if any(len(line) > LONGEST_LINE for line in lines):
        raise RefusedError(Refusal.LONG_LINE, limit=LONGEST_LINE)
    lines = ["\t".join(map(tidy, line.split("\t"))) for line in lines]
    marks = [_BULLET.match(line) or _BARE_NUMBER.match(line) for line in lines]
    is_numbered = sum(map(bool, marks)) > max(1, len(lines) / 2)
    items = []
    for line, mark in zip(lines, marks, strict=True):
        is_item = mark is not None and (is_numbered or mark.re is _BULLET)
        items.append((line[mark.end() :] if mark and is_item else line, is_item))
    return [item for item in items if plain(item[0])]


def _read_list(items: list[tuple[str, bool]], in_pairs: bool, reading: Reading) -> Roster:
    texts = [tidy(text) for text, _is_item in items]
    has_bullets = sum(is_item for _text, is_item in items) > len(items) / 2
    lines: list[Line] = []
    for number, (text, (_text, is_item)) in enumerate(zip(texts, items, strict=True)):
        # A list that goes on "Player 2", "Player 3" has no heading.
        is_title = not number and [is_name_heading(t) for t in texts[:2]] == [True, False]
        if not is_item and (is_title or has_bullets or text.endswith((":", "?"))):
            lines.append(Line((text,), is_heading=True))
        elif in_pairs:
            lines += map(Line, _pairs_in(text, splits=reading.splits))
        else:
            names = _series(text) if reading.splits else _clean([text])
            lines += (Line((name,)) for name in names)
    is_plain = _is_word_for_word(lines, texts, in_pairs=in_pairs)
    return Roster(lines, reading, None, is_plain)


def _guess_reading(sheet: Sheet, *, in_pairs: bool) -> Reading:
    if headed := sheet.headed_as_names:
        return Reading(headed, splits=False)
    first, *others = sheet.text_columns or [0]
    if in_pairs:
        has_pairs = all(len(partners(cell)) > 1 for cell in sheet.columns[first])
        return Reading([first, *others[: not has_pairs]], splits=False)
    if len(others) == 1 and all(map(sheet.has_single_words, sheet.text_columns)):
        return Reading(sheet.text_columns, splits=False)
    is_series = not sheet.heading_rows and len(others) > 1 and sheet.text_columns[-1] == len(others)
    return Reading(sheet.text_columns if is_series else [first], splits=is_series)


def _read_sheet(sheet: Sheet, in_pairs: bool, reading: Reading) -> Roster:
    lines: list[Line] = []
    for number, row in enumerate(sheet.rows):
        cells = [cell for column, cell in enumerate(row) if cell and column in reading.columns]
        is_title = len(cells) == 1 and cells[0].endswith((":", "?"))
        if is_title or (cells and number < sheet.heading_rows):
            lines.append(Line((" ".join(cells),), is_heading=True))
        elif in_pairs:
            lines += map(Line, _pairs_among(cells, splits=reading.splits))
        elif reading.splits:
            lines += (Line((name,)) for cell in cells for name in _series(cell))
        else:
            lines += (Line((name,)) for name in _clean([" ".join(cells)]))
    texts = [" ".join(row) for row in sheet.rows]
    is_plain = in_pairs and _is_word_for_word(lines, texts, in_pairs=True)
    return Roster(lines, reading, sheet, is_plain)


def _pairs_among(cells: list[str], *, splits: bool) -> list[Names]:
    """The pairs in a row. Four cells are read as two people, each with a first and last name."""
    if splits or len(cells) == 1:
        return [pair for cell in cells for pair in _pairs_in(cell, splits=False)]
    if len(cells) == _HALF_NAMES_IN_A_PAIR:
        cells = [" ".join(cells[:2]), " ".join(cells[2:])]
    return [names] if (names := _clean(cells)) else []


def _pairs_in(text: str, *, splits: bool) -> list[Names]:
    series = [partners(part) for part in _clean(_COMMA.split(text))]
    if splits and series and all(len(pair) > 1 for pair in series):
        return series
    return [names] if (names := partners(text)) else []


def partners(text: str) -> Names:
    names = _split_names(text)
    return _clean(_SPANISH_AND.split(names[0])) if len(names) == 1 else names


def _series(text: str) -> Names:
    """The names in "Ann, Ben and Cat"."""
    names = _split_names(text)
    return names[:-1] + _clean(_SPANISH_AND.split(names[-1])) if len(names) > 1 else names


def _split_names(text: str) -> Names:
    return _clean(
        [name for part in _COMMA.split(_without_contacts(text)) for name in _AND_SIGN.split(part)]
    )


def _clean(texts: Sequence[str]) -> Names:
    """The names, without their quotes, any phone or email, and any emoji at either end."""
    names = []
    for text in texts:
        name = _without_contacts(text)
        symbols = "".join(c for c in set(name) if unicodedata.category(c) in {"So", "Sk"})
        name = name.strip(f"{_TRIM}{symbols}\u200d\ufe0f" if symbols else _TRIM)
        names.append(name[1:-1].strip() if name.startswith('"') and name.endswith('"') else name)
    return tuple(filter(None, map(tidy, names)))


def _without_contacts(text: str) -> str:
    """Remove phone numbers and emails, except from "@name": a username may have many digits."""
    rest = text if text.lstrip().startswith("@") else _CONTACT.sub("", text)
    return text if rest == text else " ".join(re.sub("[()<>]", " ", rest).split())


def _is_word_for_word(lines: list[Line], texts: list[str], *, in_pairs: bool) -> bool:
    def words(text: str) -> list[str]:
        parted = _AND_SIGN.sub(" ", _COMMA.sub(" ", text)) if in_pairs else text.strip(_TRIM)
        return parted.replace('"', " ").split()

    are_entries = all(len(line.names) == 1 + in_pairs and not line.is_heading for line in lines)
    return are_entries and [words(" ".join(n)) for n, _ in lines] == list(map(words, texts))
