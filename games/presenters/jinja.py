"""Jinja, for the few regions that are drawn again for every viewer at every move.

With Django's own engine they took most of a move's time, and with Jinja's defaults half of it.
"""

import json
import re
from functools import lru_cache
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from jinja2 import Environment
from jinja2.ext import Extension
from markupsafe import escape

from games.presenters.sprite import tile_picture

_PHRASE = re.compile(r"""\b_\((["'])(.+?)\1\)""")


class Prepare(Extension):
    """As a template loads, translate its phrases, and drop its line breaks and indentation."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        translated = _PHRASE.sub(lambda phrase: json.dumps(gettext(phrase[2])), source)
        return "".join(map(str.strip, translated.splitlines()))


@lru_cache(maxsize=4096, typed=True)
def _escaped(value: object) -> str:
    """Every value passes through here, as it would through `autoescape`. Most come again."""
    return str(escape(value))


def environment(**options: Any) -> Environment:
    options |= {"autoescape": False, "finalize": _escaped}
    made = Environment(extensions=[Prepare], **options)  # noqa: S701
    # A misspelt attribute is then an error, and not an empty string.
    made.getattr = getattr  # type: ignore[assignment]
    made.filters.update(tile=tile_picture, url=lambda code, name: reverse(name, args=[code]))
    return made
