"""What the analysis board shows of a typed round: the position, and the moves that can follow."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.translation import gettext as _

from games.bots import Analysis, real_choices
from games.presenters import (
    Regions,
    Scene,
    ShownMove,
    Steps,
    explained,
    render_region,
    render_regions,
    rule_tags,
    seating_tag,
)
from games.rules import DRAW, SeatView, Tile, parse_move
from games.selectors import SeatFacts
from study.forms import board_query
from study.past import player_name
from study.presenters.position import Option, ShownHand
from study.typed import ME, TypedRound, others_moves


@dataclass
class Board:
    round_: TypedRound
    text: str
    """The moves as they were typed."""
    asked_at: int | None
    analysis: Analysis | None = None
    """The analysis of `view`, once the view has fetched it."""
    trouble: str = ""

    @property
    def at(self) -> int:
        last = len(self.round_.moves)
        return last if self.asked_at is None else min(self.asked_at, last)

    @property
    def view(self) -> SeatView:
        return self.round_.views[self.at]

    @property
    def is_at_end(self) -> bool:
        return self.at == len(self.round_.moves)

    @property
    def is_drawing(self) -> bool:
        """Whether the person is to name the tile that they drew."""
        return self.view.legal_moves == (DRAW,) or (self.is_at_end and self.round_.awaits_tile)

    @property
    def wants_analysis(self) -> bool:
        return self.view.turn == ME and not self.is_drawing

    @cached_property
    def scene(self) -> Scene:
        names = [_("You"), *map(player_name, range(1, self.view.rules.players))]
        seats = tuple(SeatFacts(n, "", given_name=name) for n, name in enumerate(names))
        best = tuple(map(parse_move, self.analysis or ()))[:1]
        return Scene(replace(self.view, legal_moves=best), seats, shows_odds=True)

    @property
    def tags(self) -> list[str]:
        return [seating_tag(self.view.rules), *rule_tags(self.view.rules)[:-1]]

    @property
    def hands(self) -> list[ShownHand]:
        view, sizes = self.view, self.view.hand_sizes
        return [
            ShownHand(name, view.turn == seat, sizes[seat], view.hand if seat == ME else None)
            for seat, name in enumerate(self.scene.names)
        ]

    @property
    def commentary(self) -> str:
        return self.scene.narrate(self.view.history[-1]) if self.view.history else ""

    @property
    def mover(self) -> str:
        return self.scene.names[self.view.turn or 0]

    @property
    def error(self) -> str:
        if (error := self.round_.error) is None:
            return ""
        turn, values = self.round_.views[-1].turn, {"number": len(self.round_.views)}
        if turn is None:
            line = _("Move %(number)d cannot be made. %(why)s")
        elif turn == ME:
            line = _("Move %(number)d, which is yours, cannot be made. %(why)s")
        else:
            line = _("Move %(number)d, by %(name)s, cannot be made. %(why)s")
        return line % {**values, "name": self.scene.names[turn or 0], "why": error.worded(_)}

    @property
    def options(self) -> list[Option]:
        """The person's own moves, best first."""
        moves = explained(self.view, self.analysis or {}, self.scene.names)
        return [Option(move, self._query_after(str(move.move))) for move in moves]

    @property
    def others_moves(self) -> list[tuple[ShownMove, str]]:
        """What the seat to act may have done, each with the address that enters it."""
        view = self.view
        moves = real_choices(replace(view, legal_moves=tuple(others_moves(view))))
        shown = sorted((ShownMove(view, move) for move in moves), key=lambda m: m.is_matador)
        return [(move, self._query_after(str(move.move))) for move in shown]

    @property
    def draws(self) -> list[tuple[Tile, str]]:
        return [(tile, self._query_after(f"{DRAW}:{tile}")) for tile in self.view.unseen]

    def _query_after(self, move: str) -> str:
        """The address once a move is entered. Later moves are kept only if it is the same move."""
        if self.round_.moves[self.at : self.at + 1] == [move]:
            return self._query(at=self.at + 1)
        return board_query(self.round_.views[0], " ".join([*self.round_.moves[: self.at], move]))

    def _query(self, **more: object) -> str:
        is_whole = not (self.round_.error or self.round_.awaits_tile)
        moves = " ".join(self.round_.moves) if is_whole else self.text
        return board_query(self.round_.views[0], moves, **more)

    @property
    def edit_query(self) -> str:
        return self._query(edit="on")

    @property
    def steps(self) -> Steps:
        return Steps(self.at, [0, len(self.round_.views)], self._query(at=self.at))

    def regions(self) -> Regions:
        context = {"scene": self.scene, "position": self, "steps": self.steps}
        own = {name: f"study/{name}.html" for name in ("hands", "typed")}
        own["moves"] = "study/board_moves.html"
        return render_regions(("board", "tracker", "stepped"), context) | {
            name: render_region(template, context) for name, template in own.items()
        }
