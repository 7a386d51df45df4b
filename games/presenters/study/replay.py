"""One position of a game that is over."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Grade
from games.presenters import words
from games.presenters.regions import Regions, render_region, render_regions
from games.presenters.table.scene import Scene
from games.rules import Tile, parse_move
from games.selectors.past import PastGame


class Step(NamedTuple):
    name: str
    sign: str
    label: str
    position: int


@dataclass(frozen=True)
class Replay:
    game: PastGame
    position: int
    seat: int | None
    """Whose hand is shown. None opens them all."""

    @cached_property
    def grade(self) -> Grade | None:
        return self.game.grades.get(self.position)

    @cached_property
    def scene(self) -> Scene:
        """A spectator's scene, with the better move as its one ghost."""
        is_shown = self.grade and self.grade.loss.is_mistake and self._sees(self.grade.seat)
        ghosts = (parse_move(self.grade.best),) if self.grade and is_shown else ()
        view = replace(self.game.view(self.position, None), legal_moves=ghosts)
        return Scene(view, self.game.seats)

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
            return _("The game ended here.")
        if self.game.is_stand_ins(self.position):
            line = _("Next, from a stand-in for %(name)s: %(move)s.")
        else:
            line = _("Next, from %(name)s: %(move)s.")
        return line % {
            "name": self.scene.names[turn.seat],
            "move": words.move_name(self.scene.view.train, turn.move),
        }

    @property
    def verdict(self) -> str:
        if self.grade is None or not self._sees(self.grade.seat):
            return ""
        loss = self.grade.loss
        if not loss.is_mistake:
            return _("Close to the best move.") if loss.points else _("The best move.")
        return _("A mistake. Better by %(points).1f points: %(move)s.") % {
            "points": loss.points,
            "move": words.move_name(self.scene.view.train, parse_move(self.grade.best)),
        }

    @property
    def steps(self) -> list[Step]:
        at, starts = self.position, self.game.starts
        earlier = max((start for start in starts if start < at), default=0)
        later = min(next(start for start in starts if start > at), self.game.last)
        return [
            Step("earlier", "«", _("Previous round"), earlier),
            Step(
                "back",
                "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}",
                _("Previous move"),
                max(at - 1, 0),
            ),
            Step(
                "forward",
                "\N{SINGLE RIGHT-POINTING ANGLE QUOTATION MARK}",
                _("Next move"),
                min(at + 1, self.game.last),
            ),
            Step("later", "»", _("Next round"), later),
        ]

    def regions(self) -> Regions:
        context = {"scene": self.scene, "replay": self, "code": self.game.facts.code}
        own = {
            name: render_region(f"replay/{name}.html", context) for name in ("position", "steps")
        }
        return render_regions(("seats", "strip", "board", "summary"), context) | own

    def _sees(self, seat: int) -> bool:
        return self.seat in {None, seat}
