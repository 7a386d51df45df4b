"""How a table was created (`Origin`), and how it then behaves (`Terms`, which services check)."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.policy.timing import CONFIRM_LIMIT, EVENT_CONFIRM_LIMIT


class Origin(models.TextChoices):
    HOSTED = "hosted", _("Hosted")
    BOTS = "bots", _("Against bots")
    PRACTICE = "practice", _("Practice")
    QUICK_PAIR = "quick_pair", _("Quick pair")
    REMATCH = "rematch", _("Rematch")
    CHALLENGE = "challenge", pgettext_lazy("a kind of table", "Challenge")
    EVENT = "event", _("Event")
    OPEN_CHALLENGE = "open_offer", _("Challenge with seats to spare")
    ONE_DEVICE = "one_device", _("On one device")


@dataclass(frozen=True, slots=True)
class Terms:
    is_hosted: bool = False
    """Anyone with the link may sit, and the host arranges the seats and starts the game. If False,
    the players are fixed: the table deals once they all confirm, and closes if one leaves."""
    has_other_people: bool = True
    """The table has, or may later have, more than one account or guest."""
    is_one_device: bool = False
    """The people have names and no accounts, and all of them play in the host's browser."""
    is_practice: bool = False
    """A practice game. Asking for another with the same options returns the one already open."""
    is_offer: bool = False
    """The host invited all the other players. Declining or ignoring the offer has no penalty."""
    lapses: bool = False
    """The table expires if it has not started within `TimeControl.offer_lasts`."""
    is_arranged: bool = False
    """An event chose the players. Blocks between them are ignored, and a no-show is no strike."""
    confirm_within: timedelta | None = None
    """How long the players have to turn up. A no-show is a strike, unless `is_arranged`."""

    @property
    def has_confirm_deadline(self) -> bool:
        return self.confirm_within is not None

    @property
    def is_binding(self) -> bool:
        """Whether a seat in the waiting room already commits its player to the game."""
        return not (self.is_hosted or self.is_offer)


TERMS: dict[str, Terms] = {
    Origin.HOSTED: Terms(is_hosted=True),
    Origin.BOTS: Terms(has_other_people=False),
    Origin.PRACTICE: Terms(has_other_people=False, is_practice=True),
    Origin.QUICK_PAIR: Terms(confirm_within=CONFIRM_LIMIT),
    Origin.REMATCH: Terms(is_offer=True, lapses=True),
    Origin.EVENT: Terms(is_arranged=True, confirm_within=EVENT_CONFIRM_LIMIT),
    Origin.OPEN_CHALLENGE: Terms(is_hosted=True, lapses=True),
    Origin.CHALLENGE: Terms(is_offer=True, lapses=True),
    Origin.ONE_DEVICE: Terms(has_other_people=False, is_one_device=True),
}


def origins(test: Callable[[Terms], bool]) -> list[str]:
    """The origins whose terms pass `test`, for use in an `origin__in` filter."""
    return [origin for origin, terms in TERMS.items() if test(terms)]
