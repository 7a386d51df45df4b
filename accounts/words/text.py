"""Cleaning up text that people type or paste, so that it is safe to store and to show."""

import re
import unicodedata
from collections.abc import Callable
from functools import wraps

from django import forms
from django.core.validators import MaxLengthValidator

LONGEST_TEXT_TO_CLEAN = 1000

# Control characters, and lone surrogates, which no database can store.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]+")
# Marks that change the direction of text, and can affect text outside their own HTML element.
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Characters that Unicode classes as letters or symbols, but that are invisible.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def unless_too_long(clean: Callable[[str], str]) -> Callable[[str], str]:
    """Make a cleaning function return a very long text unchanged. A length check then refuses it.

    Cleaning costs more than checking: Unicode's normal forms take quadratic time over accents.
    """
    return wraps(clean)(lambda text: text if len(text) > LONGEST_TEXT_TO_CLEAN else clean(text))


def plain(text: str) -> str:
    """Normalise line breaks and remove control characters. Returns "" if nothing is visible."""
    text = _UNPRINTABLE.sub(" ", _DIRECTIONS.sub("", "\n".join(text.splitlines()))).strip()
    shows = any(unicodedata.category(c)[0] not in "CMZ" and c not in _BLANKS for c in text)
    return text if shows else ""


def one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, plain(text).split("\n"))))


@unless_too_long
def strip_invisible(text: str) -> str:
    """Strip from a name or an address the invisible marks that copying and pasting can add."""
    return "".join(c for c in text if unicodedata.category(c) != "Cf").strip()


class PlainField(forms.CharField):
    """A text field that is cleaned with `plain`. Its `max_length` counts a line break once."""

    def to_python(self, value: object) -> str:
        text, limit = super().to_python(value) or "", self.max_length
        # Django checks the length after this method, so a huge text would be cleaned up first.
        # Twice the limit leaves room for browsers, which send a line break as two characters.
        if limit and len(text) > 2 * limit:
            MaxLengthValidator(limit)(text)
        return plain(text)


class LineField(PlainField):
    def to_python(self, value: object) -> str:
        return one_line(super().to_python(value))
