"""Which names a player may take."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import NAME_TAKEN, User
from accounts.models.users import DEMO_PREFIX, LOOK_ALIKES

GUEST_PREFIX = "Guest-"
DELETED_PREFIX = "Deleted-"

RESERVED_WORDS = ("admin", "administrator", "bot", "mod", "moderator", "official", "staff")
BOT_NAMES = ("beginner", "casual", "club", "master", "greedy")
SITE_NAMES = ("matador", "matadorteam", "matadorsupport", "support", "system", "root")

_DIGITS_FOR_LETTERS = str.maketrans("3457", "east")
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def likeness(name: str) -> str:
    """What `User.likeness` holds: names that a reader could confuse have the same one."""
    name = name.lower()
    for written, read in LOOK_ALIKES:
        name = name.replace(written, read)
    return name


def check_name(name: str) -> None:
    """Refuse a name that passes for another player, a bot or staff."""
    prefixes = (GUEST_PREFIX, DEMO_PREFIX, DELETED_PREFIX)
    if likeness(re.split("[-_]", name)[0]) in map(likeness, prefixes):
        raise ValidationError(_("Names that begin like that are kept for the site’s own use."))
    if _is_reserved(name):
        raise ValidationError(_("That name could be taken for a bot’s, or for the site’s staff."))
    if other := User.objects.filter(likeness=likeness(name)).first():
        is_same = other.username.lower() == name.lower()
        raise ValidationError(NAME_TAKEN if is_same else _("That name is too like another’s."))


def _is_reserved(name: str) -> bool:
    """Whether a name is a bot's or staff's, by whole words, so that Talbot is free."""

    def read(text: str) -> str:
        return likeness(text.translate(_DIGITS_FOR_LETTERS))

    parts = [name, name.rstrip("0123456789"), *re.split("[-_]", name), *_WORD.findall(name)]
    wholes = {read(part) for part in parts[:2]}
    taken_whole = [*SITE_NAMES, *BOT_NAMES, *(f"{level}bot" for level in BOT_NAMES)]
    titles = (read("admin"), read("moderator"))
    return (
        not wholes.isdisjoint(map(read, taken_whole))
        or not set(map(read, parts)).isdisjoint(map(read, RESERVED_WORDS))
        or any(whole.startswith(titles) or whole.endswith(titles) for whole in wholes)
    )
