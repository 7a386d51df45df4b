"""How a name may be written, and when two spellings count as the same name.

This module stays outside the app's folders because released migrations import it by this path.
"""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.words.text import LONGEST_TEXT_TO_CLEAN, plain, strip_invisible, unless_too_long

SEPARATORS = " -_'"
LOOK_ALIKES = (("0", "o"), ("1", "l"), ("i", "l"), ("rn", "m"), ("vv", "w"))

_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc\u00b4`", "'"))
# Letters that Unicode does not take apart into a plain letter and its accent.
_PLAIN = str.maketrans(
    dict(zip("øØłŁđĐðÐħĦŋŊəƏ\u0131", "oOlLdDdDhHnNeEi", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "þ": "th", "Þ": "Th", "ß": "ss", "ẞ": "SS"}
)


@unless_too_long
def tidy(name: str) -> str:
    """Normalise a name: Unicode's NFKC form, single spaces, and the plain apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).split())


def unaccented(name: str) -> str:
    apart = unicodedata.normalize("NFD", name)
    return "".join(c for c in apart if not unicodedata.combining(c)).translate(_PLAIN)


@unless_too_long
def likeness(name: str) -> str:
    """A key shared by names that differ only in case, accents, separators or look-alike letters."""
    name = re.sub(
        f"[{re.escape(SEPARATORS)}]", "", unaccented(tidy(strip_invisible(plain(name)))).lower()
    )
    for written, read in LOOK_ALIKES:
        name = name.replace(written, read)
    return name


def validate_name(name: str) -> None:
    if len(name) > LONGEST_TEXT_TO_CLEAN:
        # Django runs all of a field's validators, so the length validator will report this.
        return
    for character in name:
        if unicodedata.category(character)[0] in "CM" or not (character == " " or plain(character)):
            line = _("That name has an invisible character, or a loose accent. Type it by hand.")
            raise ValidationError(line)
        if character not in SEPARATORS and not re.fullmatch("[A-Za-z0-9]+", unaccented(character)):
            line = (
                _("“%(character)s” is from another alphabet. A name is in Latin letters.")
                if character.isalpha()
                else _(
                    "A name cannot have “%(character)s”: only letters, digits, spaces, -, _ and '."
                )
            )
            raise ValidationError(line, params={"character": character})
    if not name[1:] or name[0] in SEPARATORS:
        raise ValidationError(
            _("A name has two characters or more, and begins with a letter or digit.")
        )
