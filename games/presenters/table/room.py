"""The waiting room: its seats, the invitation, and what the viewer can do there."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from accounts.words.language import gettext as _
from games.models import Cause
from games.models.labels import LEVEL_LABELS, bot_name
from games.policy.elo import Pool
from games.presenters.table.countdown import MINUTE
from games.presenters.table.departures import departure_line, own_cause
from games.presenters.table.invitation import is_loopback, qr_code
from games.presenters.table.viewer import Viewer
from games.presenters.words import listed
from games.selectors.facts import SeatFacts, TableFacts
from games.selectors.state import DepartureFacts


@dataclass(frozen=True, slots=True)
class WaitingRoom:
    facts: TableFacts
    me: SeatFacts | None
    viewer: Viewer
    departures: tuple[DepartureFacts, ...]

    @property
    def levels(self) -> list[tuple[str, str]]:
        return [(level, bot_name(level, None)) for level in LEVEL_LABELS]

    @property
    def places(self) -> list[tuple[int, int, SeatFacts | None]]:
        """Each seat's number, side and occupant."""
        rules, taken = self.facts.rules, {seat.number: seat for seat in self.facts.seats}
        return [(n, rules.side_of(n), taken.get(n)) for n in range(rules.players)]

    @property
    def expected(self) -> str:
        """The names of the players who were missing when the table was ready to deal."""
        return listed([seat.name for seat in self.facts.seats if seat.is_expected])

    @property
    def departure(self) -> str:
        """A line that says who has left, or why the viewer no longer has a seat."""
        return departure_line(self.facts, self.departures, self.viewer.player_id)

    @property
    def is_host(self) -> bool:
        is_own = self.me is not None and self.me.player_id == self.facts.host_id
        return is_own and self.facts.terms.is_hosted

    @property
    def may_invite(self) -> bool:
        is_seated = self.me is not None and not self.me.awaits_answer
        return is_seated and self.facts.terms.is_hosted and not self.facts.is_full

    @property
    def may_join(self) -> bool:
        is_removed = own_cause(self.departures, self.viewer.player_id) == Cause.REMOVED
        return not (self.me or self.facts.is_full or is_removed or self.facts.pool == Pool.ENGINES)

    @property
    def needs_account(self) -> bool:
        is_for_accounts = bool(self.facts.pool) or self.facts.time_control.is_slow
        return (is_for_accounts or not self.viewer.allows_guests) and not self.viewer.is_registered

    @property
    def must_confirm(self) -> bool:
        """Whether the viewer's browser has yet to send its salt, or to report that it is back."""
        if self.me is None or self.me.awaits_answer:
            return False
        return self.facts.is_waiting and (self.me.is_expected or not self.me.confirmed)

    @property
    def title_alert(self) -> str:
        """What the waiting room needs the viewer to do, for the title of their browser's tab."""
        if self.me and self.me.awaits_answer:
            return _("Waiting for your answer")
        is_ready = (self.me and self.me.is_expected) or (self.is_host and self.facts.is_ready)
        return _("Ready to start") if is_ready else ""

    @property
    def offer_lapses(self) -> str:
        """A sentence that says how long a challenge or rematch offer lasts in total."""
        lifetime = self.facts.time_control.offer_lasts
        if lifetime.days:
            count = lifetime.days
            line = ngettext(
                "The invitation expires after %(count)d day.",
                "The invitation expires after %(count)d days.",
                count,
            )
        else:
            count = lifetime.seconds // MINUTE
            line = ngettext(
                "The invitation expires after %(count)d minute.",
                "The invitation expires after %(count)d minutes.",
                count,
            )
        return line % {"count": count}

    @property
    def link(self) -> str:
        return self.viewer.site_url + reverse("table", args=[self.facts.code])

    @property
    def link_is_local(self) -> bool:
        return is_loopback(urlsplit(self.link).hostname or "")

    @property
    def qr_code(self) -> SafeString:
        return qr_code(self.link)
