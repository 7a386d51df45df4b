"""How a table came about, and what follows from that. Services ask the terms, not the origin."""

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


@dataclass(frozen=True, slots=True)
class Terms:
    is_hosted: bool = False
    """Anyone with the link may sit, and the host arranges the seats and starts the game. Any other
    table is made for its players, deals once they have all confirmed, and closes if one leaves."""
    has_other_people: bool = True
    """There is, or may yet be, more than one person."""
    is_practice: bool = False
    """A player who asks for the same such table again returns to the one that is open."""
    is_offer: bool = False
    """Its host has asked all the others. Letting it lapse, or turning it down, costs nothing."""
    lapses: bool = False
    """It waits only for as long as a challenge stands."""
    is_arranged: bool = False
    """Someone else chose its players. A block parts nobody, and a no-show costs only the match."""
    confirm_within: timedelta | None = None
    """How long players who asked for this game have to turn up. A no-show is a strike."""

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
}


def origins(test: Callable[[Terms], bool]) -> list[str]:
    """The origins whose terms pass a test, for a query."""
    return [origin for origin, terms in TERMS.items() if test(terms)]
