"""How a table came about, and what follows from that. Services ask the terms, not the origin."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.policy.timing import CONFIRM_LIMIT, REMATCH_LIMIT


class Origin(models.TextChoices):
    HOSTED = "hosted", _("Hosted")
    BOTS = "bots", _("Against bots")
    PRACTICE = "practice", _("Practice")
    QUICK_PAIR = "quick_pair", _("Quick pair")
    REMATCH = "rematch", _("Rematch")


@dataclass(frozen=True, slots=True)
class Terms:
    is_hosted: bool = False
    """Anyone with the link may sit, and the host arranges the seats and starts the game. Any other
    table is made for its players, deals once they have all confirmed, and closes if one leaves."""
    has_company: bool = True
    """There is, or may yet be, more than one person."""
    is_practice: bool = False
    """A player has one such table at a time, and returns to it."""
    lapses_after: timedelta | None = None
    """How long an offer stands. Letting it lapse, or turning it down, costs nothing."""
    confirm_within: timedelta | None = None
    """How long players who asked for this game have to turn up. A no-show is a strike."""

    @property
    def is_offer(self) -> bool:
        return self.lapses_after is not None

    @property
    def is_appointment(self) -> bool:
        return self.confirm_within is not None

    @property
    def is_binding(self) -> bool:
        """Whether a seat in the waiting room already commits its player to the game."""
        return not (self.is_hosted or self.is_offer)


TERMS: dict[str, Terms] = {
    Origin.HOSTED: Terms(is_hosted=True),
    Origin.BOTS: Terms(has_company=False),
    Origin.PRACTICE: Terms(has_company=False, is_practice=True),
    Origin.QUICK_PAIR: Terms(confirm_within=CONFIRM_LIMIT),
    Origin.REMATCH: Terms(lapses_after=REMATCH_LIMIT),
}


def origins(test: Callable[[Terms], bool]) -> list[str]:
    """The origins whose terms pass a test, for a query."""
    return [origin for origin, terms in TERMS.items() if test(terms)]
