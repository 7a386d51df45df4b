"""Tracks what a browser shows of a table, so that it is sent only the regions that change."""

import time
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from games.presenters.board.layout import NARROW, WIDE, Shape
from games.presenters.regions import FOLDED_REGIONS, Regions, frame
from games.presenters.table.page import TablePage
from games.presenters.table.sources import region_sources
from games.presenters.table.viewer import Viewer
from games.selectors.chat import Chat
from games.selectors.state import TableState

ALWAYS_SENT = ("state", "turn")
"""Regions that are in every frame, so that any frame has the version and the legal moves."""
ANY_ACCOUNT = -1

_numbers = count()
# Sharing screens saves 45% of the CPU for a move with 20 spectators.
_spectators_screens: WeakKeyDictionary[TableState, dict[object, "Screen"]] = WeakKeyDictionary()
"""The screens that spectators share, by table state. An entry lasts while its state is in use."""


class Display(NamedTuple):
    """A browser's board shape and collapsed regions, so that it is sent only what it shows."""

    shape: Shape
    folded: tuple[str, ...]

    @staticmethod
    def read(text: str) -> "Display":
        folded = tuple(name for name in FOLDED_REGIONS if name not in text)
        return Display(WIDE if WIDE.name in text else NARROW, folded)


class Screen:
    """A viewer's regions at one moment. Only those whose source has changed are drawn again."""

    def __init__(self, page: TablePage, display: Display, before: "Screen | None") -> None:
        self.page, self.display, self.sources = page, display, region_sources(page)
        for name in display.folded:
            del self.sources[name]
        if before is None or before.display != display:
            self.regions: Regions = page.regions(self.sources)
        else:
            was = before.sources
            changed = [name for name, source in self.sources.items() if source != was[name]]
            self.regions = before.regions | page.regions(changed)
        self._number = next(_numbers)
        self._frames: dict[object, str] = {}

    @classmethod
    def of(
        cls,
        state: TableState,
        viewer: Viewer,
        display: Display,
        present: frozenset[str],
        before: "Screen | None",
    ) -> "Screen":
        """A viewer's current screen. Spectators who would see the same page share one screen."""
        now = time.time()
        if state.facts.seat_of(viewer.player_id) or state.departures:
            return cls(TablePage.of(state, viewer, now, present, [display.shape]), display, before)
        if viewer.player_id:
            viewer = viewer._replace(player_id=ANY_ACCOUNT, follows=frozenset())
        # Spectators are not in `present` once the game is dealt, so it seldom changes the key.
        drawn = _spectators_screens.setdefault(state, {})
        shared = drawn.get(key := (viewer, display, present))
        if shared is None or now - shared.page.now > 1:
            page = TablePage.of(state, viewer, now, present, [display.shape])
            shared = drawn[key] = cls(page, display, before)
        return shared

    @property
    def essentials(self) -> Regions:
        return {name: self.regions[name] for name in ALWAYS_SENT}

    def chat_frame(self, said: Chat) -> str:
        """The frame that updates the chat to `said.version`, adding its new line if it has one."""
        if (made := self._frames.get(key := (said.version, bool(said.lines)))) is None:
            made = frame(self.essentials | self.page.chat(said, "said"))
            self._frames = {key: made}
        return made

    def frame_since(self, before: "Screen") -> str:
        if (made := self._frames.get(before._number)) is None:
            old = before.regions
            changed = {
                n: html
                for n, html in self.regions.items()
                if n in ALWAYS_SENT or old.get(n) != html
            }
            made = self._frames[before._number] = frame(changed)
        return made
