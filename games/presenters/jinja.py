"""Jinja, for the few regions that are drawn again for every viewer at every move.

With Django's own engine, they took most of a move's time.
"""

from functools import cache
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext
from jinja2 import Environment
from jinja2.ext import Extension

from games.presenters.sprite import tile_picture


class Unindent(Extension):
    """Drops a template's line breaks and indentation once, as it loads, and not from each frame."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "".join(map(str.strip, source.splitlines()))


def environment(**options: Any) -> Environment:
    made = Environment(extensions=[Unindent], **options)  # noqa: S701
    made.globals.update(
        _=cache(gettext), tile=tile_picture, url=lambda name, *args: reverse(name, args=args)
    )
    return made
