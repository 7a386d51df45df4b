"""A table's page for one viewer: its regions, and the values that their templates use."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from accounts.words.language import gettext as _
from games.models.chat import MAX_MESSAGE_LENGTH
from games.presenters.board.drawing import SHAPES
from games.presenters.board.layout import Shape
from games.presenters.regions import FOLDED_REGIONS, MOVE_REGIONS, Regions, render_regions
from games.presenters.table.about import rules_query, stakes_for, table_tags, table_title
from games.presenters.table.absence import Absence
from games.presenters.table.countdown import Countdown, countdown
from games.presenters.table.recap import recap_lines
from games.presenters.table.result import Result
from games.presenters.table.room import WaitingRoom
from games.presenters.table.scene import Scene
from games.presenters.table.viewer import Viewer
from games.refusals import Refusal
from games.selectors.chat import Chat
from games.selectors.facts import SeatFacts, TableFacts
from games.selectors.state import DepartureFacts, MissedMoves, Rematch, TableState
from games.services.play.chat import why_presets_only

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


def offline_seats(
    table: TableFacts, me: SeatFacts | None, present: frozenset[str]
) -> frozenset[int]:
    if table.is_over or table.time_control.is_slow or table.terms.is_one_device:
        return frozenset()
    others = [seat for seat in table.seats if not seat.bot and seat is not me]
    return frozenset([seat.number for seat in others if str(seat.player_id) not in present])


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
    recap: Sequence[MissedMoves] = ()
    """In a slow game, what has happened since the viewer's last move."""
    covered_seat: SeatFacts | None = None
    """On one device, the person who must ask for their hand before the game can go on."""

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
        is_shared = facts.terms.is_one_device
        offline = offline_seats(facts, me, present)
        is_live, scene = facts.is_under_way, None
        if view:
            view = view if is_live and not facts.is_paused else replace(view, legal_moves=())
            scene = Scene(view, facts.seats, is_live, shapes, offline, state.stand_in_moves)
            scene.is_shared, scene.shows_odds = is_shared, is_live and facts.allows_hints
            scene.report_table_code = facts.code if viewer.player_id else ""
        recap = state.since_last_move(me.number) if is_slow and is_live and me else ()
        page = cls(facts, state.departures, state.rematch, scene, viewer, now, me, offline, recap)
        if scene and scene.view.turn is not None and facts.is_covered:
            to_act = facts.seats[scene.view.turn]
            if not state.awaits_a_person:
                scene.is_forced_and_covered = not to_act.bot
            elif me:
                return page._replace(covered_seat=to_act)
        return page

    def regions(self, names: Iterable[str] = REGIONS) -> Regions:
        context = {"page": self, "table": self.facts, "scene": self.scene}
        return render_regions(names, context, self.viewer.language)

    def chat(self, chat: Chat, region: str = "chat") -> Regions:
        """Render the whole chat or, with `region="said"`, only new lines for the page to append."""
        context = {"page": self, "table": self.facts, "chat": chat}
        return render_regions([region], context, self.viewer.language)

    @property
    def room(self) -> WaitingRoom:
        return WaitingRoom(self.facts, self.me, self.viewer, self.departures)

    @property
    def countdown(self) -> Countdown | None:
        return countdown(self.facts, self.now)

    @property
    def recap_lines(self) -> list[tuple[str, bool]]:
        scene = self.scene
        return recap_lines(self.recap, self.facts.rules, scene.names, scene.you) if scene else []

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
        return Result(self.facts, self.me, view, self.room.departure, rematch)

    @property
    def title(self) -> str:
        return table_title(self.facts)

    @property
    def tags(self) -> list[str]:
        return table_tags(self.facts)

    @property
    def rules_query(self) -> str:
        return rules_query(self.facts.rules)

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
    def may_continue(self) -> bool:
        if not (self.is_playing and self.me and self.scene and self.scene.summary):
            return False
        return self.me.continued_round < self.scene.view.round_number

    @property
    def title_alert(self) -> str:
        """What the table is waiting for this viewer to do, for the tab's title."""
        if self.facts.is_under_way:
            is_called = self.scene and self.scene.must_choose and not self.scene.is_shared
            return _("Your turn") if is_called else ""
        if self.facts.is_over:
            return _("Waiting for your answer") if self.result.is_rematch_offered else ""
        return self.room.title_alert

    @property
    def refresh_seconds(self) -> int | None:
        """Seconds until a page without JavaScript reloads. It never interrupts a player's turn."""
        if self.facts.is_over:
            return None
        if (self.scene and self.scene.must_choose) or self.may_continue or self.covered_seat:
            return self.countdown.seconds + 1 if self.countdown else None
        return SLOW_REFRESH_SECONDS if self.facts.time_control.is_slow else REFRESH_SECONDS
