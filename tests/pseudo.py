"""A language that is English in wide letters, so that any word left untranslated stands out."""

import re

from bs4 import BeautifulSoup
from django.utils.translation.trans_real import DjangoTranslation

LANGUAGE = "eo"
WIDE = "[\uff21-\uff5a]"
SPOKEN = ("aria-label", "title", "data-misfit", "data-call", "data-done")


def widened(message):
    def widen(found):
        return found[0] if len(found[0]) > 1 else chr(ord(found[0]) + 0xFEE0)

    return re.sub(r"%(?:\(\w+\))?[+.\d]*[a-z]|\{\w+\}|</?\w+>|[A-Za-z]", widen, message)


class PseudoTranslation(DjangoTranslation):
    def gettext(self, message):
        return widened(message.rpartition("\x04")[2])

    def ngettext(self, one, many, number):
        return widened(one if number == 1 else many)


def english_in(html):
    """The untranslated words that a person would read or hear: those still in ASCII letters."""
    page = BeautifulSoup(html, "html.parser")
    for code in page(["code", "textarea"]):
        code.decompose()
    spoken = [tag[name] for name in SPOKEN for tag in page.select(f"[{name}]")]
    words = re.sub(r"http\S+|\{\w+\}", "", " ".join([page.get_text(" "), *spoken]))
    return set(re.findall("[A-Za-z]+", words))
