"""What the study page shows of one position: the board, the hands, and the moves from there."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from games.bots import Analysis, Level
from games.presenters import (
    Explained,
    Regions,
    Scene,
    Steps,
    ending_of,
    explained,
    render_region,
    render_regions,
    words,
)
from games.rules import DUEL_SEATS, Move, SeatView, Tile, parse_move
from games.selectors import SeatFacts
from study.lines import Line
from study.past import PastGame
from study.presenters.decision import Decision


class ShownHand(NamedTuple):
    name: str
    has_turn: bool
    size: int
    tiles: tuple[Tile, ...] | None
    """None if the hand is face down."""
    score: int | None = None


class Option(NamedTuple):
    """A row of the list of moves."""

    shown: Explained
    query: str
    """The address that makes the move."""
    was_played: bool = False


@dataclass
class Position:
    past: PastGame
    at: int
    chosen_seat: int | None
    """The seat whose hand is shown, or None to show every hand."""
    line: Line
    """The moves tried since position `at`. While there are any, only the mover's hand is shown."""
    analysis: Analysis | None = None
    """The analysis of `to_act`, once the view has fetched it."""
    trouble: str = ""
    """Why there is no analysis, or why a move could not be tried."""

    @property
    def seat(self) -> int | None:
        return self.line.seat if self.line.moves else self.chosen_seat

    @cached_property
    def to_act(self) -> SeatView | None:
        """The view of the seat to act, unless the round is over or that hand is face down."""
        round_ = self.line.game.round
        is_shown = not round_.ended and self.seat in {None, round_.turn}
        return SeatView.of(self.line.game, round_.turn) if is_shown else None

    @cached_property
    def decision(self) -> Decision | None:
        """The review's grade of this position, if it has one that may be shown."""
        is_graded = self.to_act and not self.line.moves and self.at in self.past.grades
        return Decision(self.past, self.at) if is_graded else None

    @cached_property
    def scene(self) -> Scene:
        """The table as one seat sees it. At a mistake, the better move is previewed as a ghost."""
        grade = self.decision and self.decision.grade
        ghosts = (parse_move(grade.best),) if grade and grade.loss.is_mistake else ()
        view = self.to_act or SeatView.of(self.line.game, self.seat)
        seats = self.past.seats
        if self.line.moves:
            seats = tuple(s if s.number == self.seat else _taken_over(s, view) for s in seats)
        return Scene(replace(view, legal_moves=ghosts), seats, is_own=False, shows_odds=True)

    @property
    def viewer_name(self) -> str:
        seat = self.scene.view.seat
        return "" if seat is None else self.scene.names[seat]

    @property
    def is_scored(self) -> bool:
        """Whether the round's summary takes the place of the hands."""
        return self.line.game.round.ended is not None

    @property
    def hands(self) -> list[ShownHand]:
        view = self.scene.view
        return [
            ShownHand(
                self.scene.names[seat],
                view.turn == seat,
                len(hand),
                hand if self.seat in {None, seat} else None,
                view.scores[view.rules.side_of(seat)],
            )
            for seat, hand in enumerate(self.line.game.round.hands)
        ]

    @property
    def is_stand_in_move(self) -> bool:
        return self.past.is_stand_in_move(self.at)

    @cached_property
    def options(self) -> list[Option]:
        if not (self.to_act and self.analysis):
            return []
        turn = None if self.line.moves else self.past.next_turn(self.at)
        played = turn.move if turn else None
        return [
            Option(move, self._query(*self.line.moves, move.move), move.move == played)
            for move in explained(self.to_act, self.analysis, self.scene.names)
        ]

    @property
    def commentary(self) -> list[str]:
        """What was played next in the game or, in a line, the last choice and the replies."""
        if self.line.moves:
            since = len(self.line.moves) - len(self.line.undone().moves)
            return [self.scene.narrate(turn) for turn in self.scene.view.history[-since:]]
        if (turn := self.past.next_turn(self.at)) is None:
            facts, is_last = self.past.facts, self.at == self.past.last
            return [ending_of(facts, self.scene.view)] if facts and is_last else []
        if self.is_stand_in_move:
            line = _("Next move, by a bot playing for %(name)s: %(move)s.")
        else:
            line = _("Next move, by %(name)s: %(move)s.")
        move = words.move_name(self.scene.view.train, turn.move)
        return [line % {"name": self.scene.names[turn.seat], "move": move}]

    @property
    def steps(self) -> Steps:
        return Steps(self.at, self.past.starts, self._query(*self.line.moves))

    @property
    def undo_query(self) -> str:
        return self._query(*self.line.undone().moves)

    @property
    def game_query(self) -> str:
        return self._query()

    def _query(self, *line: Move) -> str:
        parts = {"at": self.at, "seat": self.chosen_seat, "line": " ".join(map(str, line)) or None}
        return urlencode({name: value for name, value in parts.items() if value is not None})

    def regions(self) -> Regions:
        context = {"scene": self.scene, "position": self, "steps": self.steps}
        own = {name: f"study/{name}.html" for name in ("hands", "moves", "knowing")}
        return render_regions(("board", "summary", "tracker", "stepped"), context) | {
            name: render_region(template, context) for name, template in own.items()
        }


def _taken_over(seat: SeatFacts, view: SeatView) -> SeatFacts:
    """The bot that plays a seat in a line. A line must not put moves in a real player's name."""
    is_numbered = view.rules.players > DUEL_SEATS
    return SeatFacts(seat.number, "", bot=Level.GRANDMASTER, name_shows_seat=is_numbered)
