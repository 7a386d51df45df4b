"""Which names a player may take."""

import hashlib
import re
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import NAME_TAKEN, FormerName, User
from accounts.models.users import DEMO_PREFIX, GUEST_PREFIX
from accounts.spelling import SEPARATORS, likeness, unaccented

DELETED_PREFIX = "Deleted-"
HELD_FOR = timedelta(days=30)

RESERVED_WORDS = (
    "admin",
    "administrator",
    "bot",
    "mod",
    "moderator",
    "official",
    "oficial",
    "staff",
)
BOT_NAMES = (
    "beginner",
    "casual",
    "club",
    "master",
    "grandmaster",
    "greedy",
    "principiante",
    "aficionado",
    "maestro",
    "granmaestro",
)
SITE_NAMES = (
    *("matador", "matadorteam", "matadorsupport", "support", "system", "root", "you"),
    *("equipomatador", "matadorsoporte", "soporte", "sistema", "suplente", "tu"),
)

_DIGITS_FOR_LETTERS = str.maketrans("3457", "east")
_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


def check_not_reserved(name: str) -> None:
    prefixes = (GUEST_PREFIX, DEMO_PREFIX, DELETED_PREFIX, "Invitado", "Invitada")
    if likeness(re.sub("(?<=[a-z])[A-Z0-9]+$", "", _parts(name)[0])) in map(likeness, prefixes):
        raise ValidationError(_("Names that begin like that are kept for the site’s own use."))
    if _is_reserved(unaccented(name)):
        raise ValidationError(
            _("That name could be mistaken for a bot or a member of the site’s staff.")
        )


def check_name(name: str, *, owner: User | None = None) -> None:
    """Refuse a name that is taken, reserved or lately released by anyone but `owner`."""
    check_not_reserved(name)
    if other := User.objects.filter(likeness=likeness(name)).first():
        is_same = other.username.lower() == name.lower()
        raise ValidationError(
            NAME_TAKEN if is_same else _("That name is too similar to another player’s name.")
        )
    held = _former(name).filter(released_at__gt=timezone.now() - HELD_FOR)
    if (held.exclude(owner=owner) if owner else held).exists():
        raise ValidationError(_("Someone used that name recently, so it is not available yet."))


def release_name(user: User) -> None:
    """Reserve a user's name for `HELD_FOR`, before it changes. They can still log in with it."""
    FormerName.objects.create(digest=_digest(user.username), owner=user)


def former_owner(name: str) -> User | None:
    latest = _former(name).order_by("released_at").last()
    return latest.owner if latest else None


def forget_old_names() -> None:
    """Delete the name hashes of deleted accounts, once `HELD_FOR` has passed."""
    FormerName.objects.filter(owner=None, released_at__lte=timezone.now() - HELD_FOR).delete()


def _former(name: str) -> QuerySet[FormerName]:
    return FormerName.objects.filter(digest=_digest(name))


def _digest(name: str) -> str:
    return hashlib.sha256(likeness(name).encode(errors="replace")).hexdigest()


def _parts(name: str) -> list[str]:
    return re.split(f"[{re.escape(SEPARATORS)}]", name)


def _is_reserved(name: str) -> bool:
    """Whether a name could pass for a bot's or staff's. "Talbot" does not: "bot" must be a word."""

    def read(text: str) -> str:
        return likeness(text.translate(_DIGITS_FOR_LETTERS))

    parts = [name, name.rstrip("0123456789"), *_parts(name), *_WORD.findall(name)]
    wholes = {read(part) for part in parts[:2]}
    taken_whole = [*SITE_NAMES, *BOT_NAMES, *(f"{level}bot" for level in BOT_NAMES)]
    titles = (read("admin"), read("moderator"), read("moderador"))
    return (
        not wholes.isdisjoint(map(read, taken_whole))
        or not set(map(read, parts)).isdisjoint(map(read, RESERVED_WORDS))
        or any(whole.startswith(titles) or whole.endswith(titles) for whole in wholes)
    )
