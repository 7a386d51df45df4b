"""A table's page, for one viewer: its regions, and what each follows from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from accounts.language import gettext as _
from accounts.language import ngettext
from games.models import Cause
from games.models.chat import MAX_MESSAGE_LENGTH
from games.policy.elo import Pool
from games.presenters.board.drawing import SHAPES
from games.presenters.board.layout import Shape
from games.presenters.regions import FOLDED_REGIONS, MOVE_REGIONS, Regions, render_regions
from games.presenters.table.about import stakes_for, table_tags, table_title
from games.presenters.table.absence import Absence
from games.presenters.table.departures import departure_line, own_cause
from games.presenters.table.recap import recap_lines
from games.presenters.table.result import Result
from games.presenters.table.room import WaitingRoom
from games.presenters.table.scene import Scene
from games.presenters.table.viewer import Viewer
from games.refusals import Refusal
from games.selectors.chat import Chat
from games.selectors.state import (
    DepartureFacts,
    Rematch,
    SeatFacts,
    Stretch,
    TableFacts,
    TableState,
)
from games.services.play.chat import why_presets_only
from games.services.play.schedule import NO_CHOICE

REGIONS = (
    *MOVE_REGIONS,
    *FOLDED_REGIONS,
    "summary",
    "room",
    "result",
    "absence",
    "recap",
    "sheet",
    "about",
    "composer",
)
REFRESH_SECONDS, SLOW_REFRESH_SECONDS = 2, 60
MINUTE, HOUR = 60, 3600


class TablePage(NamedTuple):
    facts: TableFacts
    departures: tuple[DepartureFacts, ...]
    rematch: Rematch | None
    scene: Scene | None
    viewer: Viewer
    now: float
    me: SeatFacts | None
    offline: frozenset[int]
    """The seats of the other people who do not have the table open."""
    recap: Sequence[Stretch] = ()
    """In a slow game, what has happened since the viewer's last move."""

    @classmethod
    def of(
        cls,
        state: TableState,
        viewer: Viewer,
        now: float,
        present: frozenset[str],
        shapes: Sequence[Shape] = SHAPES,
    ) -> "TablePage":
        facts, view = state.facts, state.view_for(viewer.player_id)
        me, is_slow = facts.seat_of(viewer.player_id), facts.time_control.is_slow
        offline = frozenset(
            seat.number
            for seat in (() if facts.is_over or is_slow else facts.seats)
            if not (seat.bot or seat is me or str(seat.player_id) in present)
        )
        is_live, scene = facts.is_under_way, None
        if view:
            view = view if is_live and not facts.is_paused else replace(view, legal_moves=())
            scene = Scene(view, facts.seats, is_live, shapes, offline, state.stand_in_moves)
            scene.reports_at = facts.code if viewer.player_id else ""
        recap = state.since_last_move(me.number) if is_slow and is_live and me else ()
        return cls(facts, state.departures, state.rematch, scene, viewer, now, me, offline, recap)

    def regions(self, names: Iterable[str] = REGIONS) -> Regions:
        context = {"page": self, "table": self.facts, "scene": self.scene}
        return render_regions(names, context, self.viewer.language)

    def chat(self, chat: Chat, region: str = "chat") -> Regions:
        """The whole chat or, as the region `said`, the lines that bring it to this version."""
        context = {"page": self, "table": self.facts, "chat": chat}
        return render_regions([region], context, self.viewer.language)

    @property
    def sources(self) -> dict[str, object]:
        """What each region follows from. While that stays equal, so does the region."""
        facts, view = self.facts, self.scene.view if self.scene else None
        at, line_up = (facts.version, facts.deadline), facts.line_up
        ghosts = view.legal_moves if view and view.legal_moves not in NO_CHOICE else ()
        result = view and view.result
        return {
            "state": (at, self.now),
            "turn": (at, self.now),
            "seats": (at, self.offline),
            "board": view and (facts.status, view.train, ghosts, view.turn is None),
            "log": at,
            "tracker": at,
            "strip": view and (view.round_number, view.boneyard_size, view.scores),
            "hand": view
            and (facts.status, view.hand, view.turn is None, view.train.opening, view.train.needed),
            "summary": result and (line_up, result),
            "room": (at, self.offline) if facts.is_waiting else None,
            "result": at if facts.is_over else None,
            "absence": (facts.status, facts.pool, facts.is_paused, line_up, self.absence.source),
            "recap": self.recap,
            "sheet": view and (len(view.results), line_up),
            "about": (facts.status, facts.pool, line_up, self.me and self.me.wants_pause),
            "composer": (facts.pool, facts.is_over),
        }

    @property
    def unannounced(self) -> object:
        """What can change with no new version."""
        return self.offline, self.absence.source

    @property
    def room(self) -> WaitingRoom:
        return WaitingRoom(self.facts, self.viewer.site_url, self._departure)

    @property
    def _departure(self) -> str:
        return departure_line(self.facts, self.departures, self.viewer.player_id)

    @property
    def recap_lines(self) -> list[tuple[str, bool]]:
        scene = self.scene
        return recap_lines(self.recap, self.facts.rules, scene.names, scene.you) if scene else []

    @property
    def may_join(self) -> bool:
        is_removed = own_cause(self.departures, self.viewer.player_id) == Cause.REMOVED
        return not (self.me or self.facts.is_full or is_removed or self.facts.pool == Pool.ENGINES)

    @property
    def needs_account(self) -> bool:
        is_for_accounts = bool(self.facts.pool) or self.facts.time_control.is_slow
        return (is_for_accounts or not self.viewer.allows_guests) and not self.viewer.is_registered

    @property
    def must_answer(self) -> bool:
        return self.facts.awaits_answer_of(self.me)

    @property
    def must_confirm(self) -> bool:
        """Whether the viewer's page has yet to add its salt, or to say that they are back."""
        is_unconfirmed = self.me is not None and (self.me.is_expected or not self.me.confirmed)
        return is_unconfirmed and self.facts.is_waiting and not self.must_answer

    @property
    def max_message_length(self) -> int:
        return MAX_MESSAGE_LENGTH

    @property
    def absence(self) -> Absence:
        facts, turn = self.facts, self.scene.view.turn if self.scene else None
        waits = turn in self.offline and facts.deadline is None and not facts.is_paused
        return Absence(
            facts, self.me if self.is_playing else None, self.now, turn if waits else None
        )

    @property
    def result(self) -> Result:
        view, rematch = self.scene.view if self.scene else None, self.rematch if self.me else None
        if rematch and rematch.host_id in self.viewer.blocked:
            rematch = None
        return Result(self.facts, self.me, view, self._departure, rematch)

    @property
    def offer_lapses(self) -> str:
        """How long an offer stands in all, in words."""
        stands = self.facts.time_control.offer_stands
        if stands.days:
            count = stands.days
            line = ngettext(
                "It lapses after %(count)d day.", "It lapses after %(count)d days.", count
            )
        else:
            count = stands.seconds // MINUTE
            line = ngettext(
                "It lapses after %(count)d minute.", "It lapses after %(count)d minutes.", count
            )
        return line % {"count": count}

    @property
    def title(self) -> str:
        return table_title(self.facts)

    @property
    def tags(self) -> list[str]:
        return table_tags(self.facts)

    @property
    def stakes(self) -> tuple[int, int] | None:
        return stakes_for(self.facts, self.me)

    @property
    def why_presets_only(self) -> Refusal | None:
        facts, is_guest = self.facts, not self.viewer.is_registered
        return why_presets_only(pool=facts.pool, is_over=facts.is_over, is_guest=is_guest)

    @property
    def is_playing(self) -> bool:
        """Whether the viewer plays in a game that is under way."""
        return self.facts.is_under_way and self.me is not None and not self.me.forfeited

    @property
    def is_host(self) -> bool:
        is_own = self.me is not None and self.me.player_id == self.facts.host_id
        return is_own and self.facts.terms.is_hosted

    @property
    def seconds_left(self) -> int | None:
        deadline = self.facts.deadline
        return None if deadline is None else max(0, math.ceil(deadline - self.now))

    @property
    def time_left(self) -> tuple[int, int, str]:
        """The countdown's number, the seconds in its unit, and the unit's name."""
        seconds = self.seconds_left or 0
        unit, name = (1, _("s"))
        if self.facts.time_control.is_slow:
            unit, name = (HOUR, _("h")) if seconds > 2 * HOUR else (MINUTE, _("min"))
        return math.ceil(seconds / unit), unit, name

    @property
    def may_continue(self) -> bool:
        if not (self.is_playing and self.me and self.scene and self.scene.summary):
            return False
        return self.me.continued_round < self.scene.view.round_number

    @property
    def call(self) -> str:
        """What the table is waiting for this viewer to do, for the tab's title."""
        if self.facts.is_under_way:
            return _("Your turn") if self.scene and self.scene.must_choose else ""
        if self.must_answer or self.result.is_rematch_offered:
            return _("Your answer is awaited")
        is_expected = self.me is not None and self.me.is_expected
        is_ready = self.facts.is_waiting and (is_expected or (self.is_host and self.facts.is_ready))
        return _("Ready to start") if is_ready else ""

    @property
    def refresh_seconds(self) -> int | None:
        """When a page without JavaScript should load itself again. Never under a player's hand."""
        if self.facts.is_over:
            return None
        if (self.scene and self.scene.must_choose) or self.may_continue:
            return None if self.seconds_left is None else self.seconds_left + 1
        return SLOW_REFRESH_SECONDS if self.facts.time_control.is_slow else REFRESH_SECONDS
