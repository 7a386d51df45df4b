"""A table's page, for one viewer: its regions, and what each follows from."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from accounts.language import gettext as _
from games.models import Cause
from games.models.chat import MAX_MESSAGE_LENGTH
from games.presenters.board.drawing import SHAPES
from games.presenters.board.layout import Shape
from games.presenters.regions import FOLDED_REGIONS, MOVE_REGIONS, Regions, render_regions
from games.presenters.table.about import stakes_for, table_tags, table_title
from games.presenters.table.absence import Absence
from games.presenters.table.departures import departure_line, own_cause
from games.presenters.table.result import Result
from games.presenters.table.room import WaitingRoom
from games.presenters.table.scene import Scene
from games.presenters.table.viewer import Viewer
from games.refusals import Refusal
from games.selectors.chat import Chat
from games.selectors.state import DepartureFacts, Rematch, SeatFacts, TableFacts, TableState
from games.services.play.chat import why_presets_only

REGIONS = (
    *MOVE_REGIONS,
    *FOLDED_REGIONS,
    "summary",
    "room",
    "result",
    "absence",
    "sheet",
    "about",
    "composer",
)
REFRESH_SECONDS = 2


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
        me = facts.seat_of(viewer.player_id)
        offline = frozenset(
            seat.number
            for seat in (() if facts.is_over else facts.seats)
            if not (seat.bot or seat is me or str(seat.player_id) in present)
        )
        if not (is_live := facts.is_under_way) and view:
            view = replace(view, legal_moves=())
        scene = (
            Scene(view, facts.seats, is_live, shapes, offline, state.stand_in_moves)
            if view
            else None
        )
        return cls(facts, state.departures, state.rematch, scene, viewer, now, me, offline)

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
        return {
            "state": (at, self.now),
            "turn": (at, self.now),
            "seats": (at, self.offline),
            "board": at,
            "log": at,
            "tracker": at,
            "strip": view and (view.round_number, view.boneyard_size),
            "hand": view
            and (facts.status, view.hand, view.turn is None, view.train.opening, view.train.needed),
            "summary": (line_up, view.result) if view and view.result else None,
            "room": (at, self.offline) if facts.is_waiting else None,
            "result": at if facts.is_over else None,
            "absence": (facts.status, self.me, self.waits_without_end, self.absence.overdue),
            "sheet": view and (len(view.results), line_up),
            "about": (facts.status, facts.pool, line_up),
            "composer": (facts.pool, facts.is_over),
        }

    @property
    def room(self) -> WaitingRoom:
        return WaitingRoom(self.facts, self.viewer.site_url, self._departure)

    @property
    def _departure(self) -> str:
        return departure_line(self.facts, self.departures, self.viewer.player_id)

    @property
    def may_join(self) -> bool:
        is_removed = own_cause(self.departures, self.viewer.player_id) == Cause.REMOVED
        return not (self.me or self.facts.is_full or is_removed)

    @property
    def must_answer(self) -> bool:
        return self.facts.awaits_answer_of(self.me)

    @property
    def must_confirm(self) -> bool:
        """Whether the viewer has asked for this game, and their browser has yet to add its salt."""
        is_unconfirmed = self.me is not None and not self.me.confirmed
        return is_unconfirmed and self.facts.is_waiting and not self.must_answer

    @property
    def max_message_length(self) -> int:
        return MAX_MESSAGE_LENGTH

    @property
    def absence(self) -> Absence:
        return Absence(self.facts, self.me if self.is_playing else None, self.now)

    @property
    def result(self) -> Result:
        view, rematch = self.scene.view if self.scene else None, self.rematch if self.me else None
        return Result(self.facts, self.me, view, self._departure, rematch)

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
    def waits_without_end(self) -> bool:
        """Whether it is the turn of someone who is offline, with no clock to end it."""
        is_offline = self.scene is not None and self.scene.view.turn in self.offline
        return is_offline and not self.facts.time_control.is_timed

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
            return _("Rematch offered")
        is_ready = self.facts.is_waiting and self.is_host and self.facts.is_full
        return _("Ready to start") if is_ready else ""

    @property
    def refresh_seconds(self) -> int | None:
        """When a page without JavaScript should load itself again. Never under a player's hand."""
        if self.facts.is_over:
            return None
        if (self.scene and self.scene.must_choose) or self.may_continue:
            return None if self.seconds_left is None else self.seconds_left + 1
        return REFRESH_SECONDS
