"""Reading a pasted list of names."""

import re
import unicodedata

from accounts.refusals import RefusedError
from accounts.text import bare, plain
from clubs.models.events import NAME_LENGTH
from clubs.refusals import Refusal

# Not the joiners, with which Persian and emoji are spelt.
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_BULLET = re.compile(r"^\s*(?:\d{1,3}(?:[.)](?!\d)|\t| ?- )|[-*\N{EN DASH}](?:\s|$)|•)\s*")
_QUOTED = r'"((?:[^"]|"")*)"'
_COMMAS = ",;\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}\N{ARABIC COMMA}\N{FULLWIDTH SEMICOLON}"
_PARTNER = re.compile(rf"\s*{_QUOTED}|[^{_COMMAS}&\N{{FULLWIDTH AMPERSAND}}/+]+")
_HEADING = re.compile(
    r"(?i)(#|n[oº]\.?|(name|player|partner|pair|team|nombre|jugador|jugadore|pareja)s? ?\d?):?"
)


def likeness(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", bare(name)).casefold()


def read_roster(text: str, *, in_pairs: bool) -> list[tuple[str, ...]]:
    """Each entry's one name, or two.

    >>> read_roster("1. Ann  Lee\\t Ben \\r\\n\\n- Cat & Dev", in_pairs=True)
    [('Ann Lee', 'Ben'), ('Cat', 'Dev')]
    """
    lines = enumerate(_INVISIBLE.sub("", text).splitlines(), start=1)
    rows = [(n, _names_on(_BULLET.sub("", line), in_pairs=in_pairs)) for n, line in lines]
    rows, seen = [row for row in rows if row[1]], set()
    # A list that goes on "Player 2", "Player 3" has no heading.
    if [all(map(_HEADING.fullmatch, names)) for _number, names in rows[:2]] == [True, False]:
        del rows[0]
    for number, names in rows:
        if len(names) != 1 + in_pairs:
            refusal = Refusal.NOT_TWO_NAMES if in_pairs else Refusal.NOT_ONE_NAME
            raise RefusedError(refusal, line=number)
        for name in names:
            if len(name) > NAME_LENGTH:
                raise RefusedError(Refusal.LONG_NAME, line=number, limit=NAME_LENGTH)
            if likeness(name) in seen:
                raise RefusedError(Refusal.REPEATED_NAME, name=name)
            seen.add(likeness(name))
    if not rows:
        raise RefusedError(Refusal.NO_NAMES)
    return [names for _number, names in rows]


def _names_on(line: str, *, in_pairs: bool) -> tuple[str, ...]:
    cells = [cell for cell in line.split("\t") if cell.strip()]
    if in_pairs and len(cells) == 1:
        cells = [found[0] for found in _PARTNER.finditer(cells[0])]
    return tuple(filter(None, map(_name_in, cells)))


def _name_in(cell: str) -> str:
    name = " ".join(plain(cell).split()).strip(f"{_COMMAS} ")
    if quoted := re.fullmatch(_QUOTED, name):
        name = quoted[1].replace('""', '"').strip()
    return unicodedata.normalize("NFC", name)
