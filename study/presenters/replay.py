"""One position of a game that is over."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.presenters import Regions, Scene, ending_of, render_region, render_regions, words
from games.rules import Tile, parse_move
from study.past import PastGame
from study.presenters.decision import Decision


class ReplayButton(NamedTuple):
    name: str
    sign: str
    label: str
    position: int


@dataclass(frozen=True)
class Replay:
    game: PastGame
    position: int
    seat: int | None
    """The seat whose hand is shown, or None to show every hand."""

    @cached_property
    def decision(self) -> Decision | None:
        """The graded decision at this position, if there is one and its player's hand is shown."""
        grade = self.game.grades.get(self.position)
        return Decision(self.game, self.position) if grade and self._sees(grade.seat) else None

    @cached_property
    def scene(self) -> Scene:
        """The table as seen from `seat`. At a mistake, the better move is previewed as a ghost."""
        grade = self.decision and self.decision.grade
        ghosts = (parse_move(grade.best),) if grade and grade.loss.is_mistake else ()
        view = replace(self.game.view(self.position, self.seat), legal_moves=ghosts)
        return Scene(view, self.game.seats, is_own=False)

    @property
    def ending(self) -> str:
        is_last = self.position == self.game.last
        return ending_of(self.game.facts, self.scene.view) if is_last else ""

    @property
    def hands(self) -> list[tuple[str, tuple[Tile, ...]]]:
        return [
            (seat.name, self.game.view(self.position, seat.number).hand)
            for seat in self.game.seats
            if self._sees(seat.number)
        ]

    @property
    def next_move(self) -> str:
        if (turn := self.game.next_turn(self.position)) is None:
            return ""
        if self.game.is_stand_in_move(self.position):
            line = _("Next move, by a bot playing for %(name)s: %(move)s.")
        else:
            line = _("Next move, by %(name)s: %(move)s.")
        return line % {
            "name": self.scene.names[turn.seat],
            "move": words.move_name(self.scene.view.train, turn.move),
        }

    @property
    def steps(self) -> list[ReplayButton]:
        at, starts = self.position, self.game.starts
        earlier = max((start for start in starts if start < at), default=0)
        later = min(next(start for start in starts if start > at), self.game.last)
        return [
            ReplayButton("earlier", "«", _("Previous round"), earlier),
            ReplayButton(
                "back",
                "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
                _("Previous move"),
                max(at - 1, 0),
            ),
            ReplayButton(
                "forward",
                "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
                _("Next move"),
                min(at + 1, self.game.last),
            ),
            ReplayButton("later", "»", _("Next round"), later),
        ]

    def regions(self) -> Regions:
        context = {"scene": self.scene, "replay": self, "code": self.game.facts.code}
        own = {name: render_region(f"study/{name}.html", context) for name in ("position", "steps")}
        return render_regions(("seats", "strip", "board", "summary"), context) | own

    def _sees(self, seat: int) -> bool:
        return self.seat in {None, seat}
