"""What one browser shows of a table, and the frame that takes it there from what it showed."""

import time
from itertools import count
from typing import NamedTuple

from games.presenters.board.layout import NARROW, WIDE, Shape
from games.presenters.regions import FOLDED_REGIONS, Regions, frame
from games.presenters.table.page import TablePage
from games.presenters.table.viewer import Viewer
from games.selectors.chat import Chat
from games.selectors.state import TableState

ALWAYS_SENT = ("state", "turn")
"""Any one frame is enough to act on: it has the version, and the moves on offer."""
ANY_ACCOUNT = -1

_numbers = count()


class Shows(NamedTuple):
    """What a browser says that it has on show, so that it is sent nothing else."""

    shape: Shape
    folded: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "Shows":
        folded = tuple(name for name in FOLDED_REGIONS if name not in text)
        return cls(WIDE if WIDE.name in text else NARROW, folded)


class Screen:
    """A viewer's regions at one moment. Only those whose source has changed are drawn again."""

    def __init__(self, page: TablePage, shows: Shows, before: "Screen | None") -> None:
        self.page, self.shows, self.sources = page, shows, page.sources
        for name in shows.folded:
            del self.sources[name]
        if before is None or before.shows != shows:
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
        shows: Shows,
        present: frozenset[str],
        before: "Screen | None",
    ) -> "Screen":
        """A viewer's screen now. Spectators who would see the same share one."""
        now = time.time()

        def draw(viewer: Viewer) -> "Screen":
            return cls(TablePage.of(state, viewer, now, present, [shows.shape]), shows, before)

        if state.facts.seat_of(viewer.player_id) or state.departures:
            return draw(viewer)
        if viewer.player_id:
            viewer = viewer._replace(player_id=ANY_ACCOUNT)
        # Once the game is dealt, only its players are counted as present.
        shared: Screen | None = state.drawn.get(key := (viewer, shows, present))
        if shared is None or now - shared.page.now > 1:
            shared = state.drawn[key] = draw(viewer)
        return shared

    def frame_saying(self, said: Chat) -> str:
        """The frame that brings the chat to a version, by the one line that is new, or by none."""
        if (made := self._frames.get(key := (said.version, bool(said.lines)))) is None:
            essentials = {name: self.regions[name] for name in ALWAYS_SENT}
            made = frame(essentials | self.page.chat(said, "said"))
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
