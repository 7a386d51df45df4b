"""The header's logo, written into the page, which saves every page a request."""

from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString

# With its overflow visible, a long name beside the logo cannot squeeze it.
ATTRIBUTES = 'width="30" height="30" overflow="visible" aria-hidden="true"'

register = template.Library()


@register.simple_tag
@cache
def logo() -> SafeString:
    drawing = Path(str(finders.find("img/logo.svg"))).read_text(encoding="utf-8")
    return SafeString(drawing.strip().replace("<svg ", f"<svg {ATTRIBUTES} ", 1))
