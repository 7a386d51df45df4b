"""A game position with all that the templates need to draw it, at a table or elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from accounts.words.language import gettext as _
from games.presenters import words
from games.presenters.board.drawing import SHAPES, Board, board_for
from games.presenters.board.layout import Shape
from games.presenters.table import hand, scores
from games.presenters.table.odds import Odds, odds
from games.presenters.table.seats import SeatCard, seat_cards
from games.rules import DRAW, Draw, Pass, RoundResult, Rules, SeatView, Tile, TileSet, Turn
from games.selectors.facts import SeatFacts
from games.services.play.schedule import plays_itself


@dataclass
class Scene:
    view: SeatView
    seats: tuple[SeatFacts, ...]
    is_live: bool = True
    shapes: Sequence[Shape] = SHAPES
    offline: frozenset[int] = frozenset()
    stand_in_moves: frozenset[int] = frozenset()
    is_own: bool = True
    """Whether the view's seat is the viewer's own, and so is called "you"."""
    is_shared: bool = False
    """Whether several people share the screen, so that the seats keep their places."""
    is_forced_and_covered: bool = False
    """Whether a person's forced move is about to be made while their hand stays covered."""
    shows_odds: bool = False
    """Whether the unseen tiles come with the chance that each is in each hand."""
    report_table_code: str = ""
    """The table's code for the links that report a player, or "" to show no such links."""

    @property
    def you(self) -> int | None:
        return self.view.seat if self.is_own and not self.is_shared else None

    @property
    def bottom_seat(self) -> int:
        return 0 if self.is_shared else self.view.seat or 0

    @cached_property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def side_names(self) -> list[str]:
        rules = self.view.rules
        return [words.side_name(rules, side, self.names) for side in range(rules.sides)]

    @property
    def cards(self) -> list[SeatCard]:
        return seat_cards(
            self.view,
            self.seats,
            self.names,
            first=self.bottom_seat,
            is_live=self.is_live,
            offline=self.offline,
            you=self.you,
            report_table_code=self.report_table_code,
        )

    @property
    def teams(self) -> list[tuple[int, str, int, int]]:
        """Each team's number, name, score and target, the viewer's first. Empty without teams."""
        view, own = self.view, self.view.rules.side_of(self.bottom_seat)
        if not view.rules.teams:
            return []
        sides = (own, 1 - own)
        numbered = [_("Team %(team)d") % {"team": side + 1} for side in sides]
        names = numbered if self.you is None else [_("Us"), _("Them")]
        return [
            (s, n, view.scores[s], view.rules.target) for s, n in zip(sides, names, strict=True)
        ]

    @property
    def board(self) -> Board:
        return board_for(self.view, is_live=self.is_live, shapes=self.shapes)

    @cached_property
    def held(self) -> list[tuple[Tile, TileSet, bool]]:
        return hand.held_tiles(self.view) if self.is_live else []

    @property
    def odds(self) -> Odds | None:
        has_unseen = self.view.seat is not None and self.view.turn is not None
        return odds(self.view, self.names) if self.shows_odds and has_unseen else None

    @property
    def has_huge_hand(self) -> bool:
        return len(self.view.hand) >= hand.HUGE_HAND

    @property
    def choices(self) -> list[hand.ChoiceArguments]:
        return [hand.choice_arguments(self.view.train, move) for move in self.view.legal_moves]

    @property
    def is_drawing_on(self) -> bool:
        """Whether Draw must be hidden, because a late press on it would be a draw by choice."""
        view = self.view
        return view.rules.free_draw and view.has_drawn and view.plays_itself

    @property
    def is_running_out(self) -> bool:
        """Whether the train is dead, and the last tiles are being drawn."""
        return self.view.turn is not None and self.view.train.is_dead

    @property
    def must_draw(self) -> bool:
        return self.view.legal_moves == (DRAW,)

    @cached_property
    def must_choose(self) -> bool:
        """Whether the game waits for this viewer's move."""
        view = self.view
        if view.seat is None or not view.legal_moves:
            return False
        return not plays_itself(view, auto_play=self.seats[view.seat].auto_play)

    @cached_property
    def prompt(self) -> str:
        if not self.is_live:
            return ""
        view, is_own, waits = self.view, self.is_own, self.must_choose
        if self.is_forced_and_covered and view.turn is not None and not view.train.is_dead:
            return hand.forced_prompt(view, self.names[view.turn])
        return hand.prompt(view, self.names, is_own=is_own, waits=waits, by_name=self.is_shared)

    @cached_property
    def summary(self) -> scores.Summary | None:
        result = self.view.result
        return scores.summary(self.view.rules, result, self.names, self.you) if result else None

    @property
    def sheet(self) -> list[tuple[int, Rules, RoundResult]]:
        return [(n, self.view.rules, result) for n, result in enumerate(self.view.results, start=1)]

    @property
    def log(self) -> list[str]:
        return [self._narrate(number) for number in range(len(self.view.history))]

    def _narrate(self, number: int) -> str:
        return self.narrate(self.view.history[number], by_stand_in=number in self.stand_in_moves)

    def narrate(self, turn: Turn, *, by_stand_in: bool = False) -> str:
        return words.narrate(turn, self.view.train, self.names, self.you, by_stand_in=by_stand_in)

    @property
    def position(self) -> tuple[int, int, str, int]:
        """The round number, its move count, and the last event and its seat (for animation)."""
        view = self.view
        if not view.history:
            return view.round_number, 0, "deal", view.leader
        seat, move = view.history[-1]
        if isinstance(move, (Draw, Pass)):
            event = str(move)
        else:
            event = "matador" if move.tile in view.rules.set.matadors else "tile"
        return view.round_number, len(view.history), event, seat

    @property
    def announcement(self) -> str:
        """The last move, and what it means for the viewer, for a screen reader."""
        view = self.view
        if not view.history:
            lines = [_("Round %(number)d is dealt.") % {"number": view.round_number}]
        elif view.history[-1] == (view.seat, DRAW):
            drawn = words.tile_name(view.hand[-1], view.rules.set)
            lines = [_("You drew %(tile)s.") % {"tile": drawn}]
        else:
            lines = [self._narrate(len(view.history) - 1)]
        if summary := self.summary:
            lines += [summary.headline, summary.verdict, summary.arithmetic]
        elif view.legal_moves and not view.train.is_dead:
            lines.append(self.prompt.removesuffix(".") + ".")
        return words.spoken(" ".join(filter(None, lines)))
