"""Showing a graded decision: the move played, the best move, and the verdict in words."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.bots import ReasonKind, Shortfall, next_seat, reason
from games.presenters import choice, choice_arguments, words
from games.rules import End, Opening, Placement, SeatView, Tile, TileSet, parse_move
from study.models import Grade
from study.past import PastGame

COSTLIEST = 3


class ShownMove(NamedTuple):
    title: str
    detail: str
    tile: Tile | None
    tile_set: TileSet
    is_turned: bool
    """Whether the tile is drawn with its high half on the left, as on a straight train."""


@dataclass(frozen=True)
class Decision:
    game: PastGame
    position: int

    @property
    def grade(self) -> Grade:
        return self.game.grades[self.position]

    @cached_property
    def view(self) -> SeatView:
        return self.game.view(self.position, self.grade.seat)

    @property
    def name(self) -> str:
        return self.game.seats[self.grade.seat].name

    @property
    def played(self) -> ShownMove:
        return self.shown(self.grade.played)

    @property
    def better(self) -> ShownMove:
        return self.shown(self.grade.best)

    def shown(self, move: str) -> ShownMove:
        made = parse_move(move)
        is_turned = isinstance(made, Placement) and (made.touching > made.open) == (
            made.end is End.RIGHT
        )
        return ShownMove(
            *choice(*choice_arguments(self.view.train, made)), self.view.rules.set, is_turned
        )

    @property
    def reason(self) -> str:
        played, better = parse_move(self.grade.played), parse_move(self.grade.best)
        found = reason(self.view, played, better, self.game.result_of(self.grade.round_number))
        if found is None or not isinstance(better, Opening | Placement):
            return ""
        lines = {
            ReasonKind.EARLY_MATADOR: _(
                "The move played used up a matador early, when an ordinary tile fitted."
            ),
            ReasonKind.LACKS: _(
                "The better move leaves an end needing a %(half)d, and %(name)s has none."
            ),
            ReasonKind.LACKED: _(
                "The better move leaves an end needing a %(half)d. Earlier, %(name)s could not "
                "play that number."
            ),
            ReasonKind.HEAVY_TILE: _(
                "The move played kept a high tile (%(tile)s), which was still in hand when the "
                "round was blocked."
            ),
        }
        return lines[found.kind] % {
            "half": found.number,
            "name": self.game.seats[next_seat(self.view)].name,
            "tile": words.tile_name(better.tile, self.view.rules.set),
        }

    @property
    def verdict(self) -> str:
        return verdict(self.grade.loss)


def costliest_decisions(game: PastGame, seat: int | None) -> list[Decision]:
    return [Decision(game, position) for position in game.mistakes(seat)[:COSTLIEST]]


def verdict(loss: Shortfall) -> str:
    """A move's grade in words, with the points that it loses unless it is the best move."""
    if round(loss.points, 1) == 0:
        return _("The best move.")
    if loss.is_good:
        line = _("A good move: within %(points)s points of the best.")
    elif loss.is_mistake:
        line = _("A mistake: %(points)s points worse than the best move.")
    else:
        line = _(
            "About %(points)s points worse than the best move, but this is only a rough estimate."
        )
    return line % {"points": number_format(round(loss.points, 1), 1)}
