"""The waiting room: its places, and the invitation."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.safestring import SafeString

from games.models.labels import LEVEL_LABELS
from games.presenters.table.invitation import is_loopback, qr_code
from games.presenters.words import listed
from games.selectors.state import SeatFacts, TableFacts


@dataclass(frozen=True, slots=True)
class WaitingRoom:
    facts: TableFacts
    site_url: str
    departure: str
    """Who has left, or why the viewer has."""

    levels = tuple(LEVEL_LABELS.items())

    @property
    def places(self) -> list[tuple[int, int, SeatFacts | None]]:
        """Each seat's number, side and occupant."""
        rules, taken = self.facts.rules, {seat.number: seat for seat in self.facts.seats}
        return [(n, rules.side_of(n), taken.get(n)) for n in range(rules.players)]

    @property
    def expected(self) -> str:
        """Those who were not at the table when it would have dealt."""
        return listed([seat.name for seat in self.facts.seats if seat.is_expected])

    @property
    def link(self) -> str:
        return self.site_url + reverse("table", args=[self.facts.code])

    @property
    def link_is_local(self) -> bool:
        return is_loopback(urlsplit(self.link).hostname or "")

    @property
    def qr_code(self) -> SafeString:
        return qr_code(self.link)
