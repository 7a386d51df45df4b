"""The regions of an event's page and projector, each drawn once for all who would see the same."""

import secrets
import time
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.words.language import active_language
from clubs.models import Event
from clubs.presenters.page import EventPage
from clubs.presenters.rows import rows_of
from games.presenters import Regions, render_region
from realtime import stamps

SCORES_EVERY_SECONDS = 10
CSRF_BLANK = "csrf-blank"
"""Stands for the CSRF token in a shared region. event.js puts the page's own token there."""


class OwnEntry(NamedTuple):
    """How one viewer stands in an online event."""

    state: str
    table: str = ""
    """The address of their table, while their game is on."""


class Part(NamedTuple):
    """All that a region's HTML depends on, besides the event."""

    template: str
    language: str
    zone: str
    own: OwnEntry | None = None
    site: str = ""
    """The site's address, for the projector's link. It is empty for anyone but a director."""


def moment_of(event: Event) -> int:
    """A number that changes when time alone makes a page stale, as it does during online play."""
    has_games = event.is_online and event.paired and not event.ended_at
    return int(time.time() / SCORES_EVERY_SECONDS) if has_games else int(event.is_check_in_open)


class LiveEvent:
    """An event as it was at one moment. Once it is made, only `draw` uses the database."""

    def __init__(self, event: Event) -> None:
        # The stamp is taken before anything is read, so that no change can fall between the two.
        self._club_stamp = stamps.current_stamp(event.club.topic)
        self.event = Event.objects.select_related("club").get(pk=event.pk)
        self.page, self._moment = EventPage(self.event), moment_of(self.event)
        self._members = dict(self.event.club.current_members.values_list("player", "is_director"))
        self._own_entries = _own_entries(self.page)
        self._drawn: dict[Part, SafeString] = {}

    @property
    def stamp(self) -> str:
        return f"{self.event.version}-{self._moment}-{self._club_stamp}"

    def is_stale(self) -> bool:
        now = stamps.current_stamp(self.event.club.topic), moment_of(self.event)
        return now != (self._club_stamp, self._moment)

    def is_director(self, player_id: int | None) -> bool:
        return self._members.get(player_id or 0, False)

    def is_seen_by(self, player_id: int | None) -> bool:
        return self.event.club.is_open or player_id in self._members

    def has_key(self, key: str) -> bool:
        return secrets.compare_digest(
            key.encode(errors="replace"), self.event.projector_key.encode()
        )

    def own_entry(self, player_id: int | None) -> OwnEntry | None:
        event = self.event
        if event.ended_at or not event.is_online:
            return None
        if player_id in self._own_entries:
            return self._own_entries[player_id]
        if event.has_bracket:
            return None
        return OwnEntry("not_entered" if player_id else "logged_out")

    def page_parts(self, player_id: int | None, *, site: str) -> dict[str, Part]:
        """The regions of the event's page for a player who has an account, or for anyone else."""
        if not self.is_seen_by(player_id):
            return {"main": part("closed")}
        return {
            "about": part("about"),
            "own": part("own", own=self.own_entry(player_id)),
            "desk": part("desk", site=site if self.is_director(player_id) else ""),
            "progress": part("progress"),
        }

    def projector_parts(self, player_id: int | None, *, key: str) -> dict[str, Part]:
        if key and not self.has_key(key):
            return {"main": part("replaced")}
        return (
            {"wall": part("wall")}
            if key or self.is_seen_by(player_id)
            else {"main": part("closed")}
        )

    def is_drawn(self, parts: dict[str, Part]) -> bool:
        return all(one in self._drawn for one in parts.values())

    def draw(self, parts: dict[str, Part]) -> Regions:
        for one in set(parts.values()).difference(self._drawn):
            context = {
                "event": self.event,
                "shown": self.page,
                "csrf_token": CSRF_BLANK,
                "typed": "",
            }
            self._drawn[one] = render_region(one.template, context | one._asdict())
        return {name: self._drawn[one] for name, one in parts.items()}


def part(name: str, *, own: OwnEntry | None = None, site: str = "") -> Part:
    zone = timezone.get_current_timezone_name()
    return Part(f"clubs/live/{name}.html", active_language(), zone, own, site)


def _own_entries(page: EventPage) -> dict[int | None, OwnEntry]:
    """How each entrant of an unfinished online event stands, by their account's id."""
    if page.event.ended_at or not page.event.is_online:
        return {}
    board, found = page.board, dict[int | None, OwnEntry]()
    tables = {
        pk: row.match.table.get_absolute_url()
        for row in rows_of(board, board.missing)
        for pk in row.match.entry_ids
        if row.match.table and row.match.table.is_live
    }
    unbeaten = {entry.pk for entry, row in board.standings if row.is_unbeaten}
    # Someone who withdrew and entered again has two entries, and the later one replaces the other.
    for entry in sorted(board.entries.values(), key=lambda one: not one.is_withdrawn):
        state = "ready" if entry.is_checked_in else "not_checked_in"
        state = "withdrawn" if entry.is_withdrawn else state
        state = "out" if page.event.has_bracket and entry.pk not in unbeaten else state
        own = OwnEntry(state, tables.get(entry.pk, ""))
        found |= {person.player_id: own for person in entry.people}
    return found
