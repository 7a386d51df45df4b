"""An analysis in words: each move's name, its verdict, its reason and its lesson."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import hooks
from games.bots import SMALLEST_LOSS, Analysis, Rated, Reason, ReasonKind
from games.presenters import words
from games.presenters.reasons import ends_after, sentence, tenths
from games.presenters.table.scores import MINUS
from games.rules import End, Move, Opening, Placement, SeatView, Tile, parse_move


@dataclass(frozen=True)
class ShownMove:
    """A move that may be made from `view`, as a list of moves shows it."""

    view: SeatView
    move: Move

    @property
    def tile(self) -> Tile | None:
        return self.move.tile if isinstance(self.move, Opening | Placement) else None

    @property
    def is_turned(self) -> bool:
        """Whether the tile is drawn with its high half on the left, as on a straight train."""
        move = self.move
        return isinstance(move, Placement) and (move.touching > move.open) == (
            move.end is End.RIGHT
        )

    @property
    def is_matador(self) -> bool:
        return self.tile in self.view.rules.set.matadors

    @property
    def title(self) -> str:
        move = self.move
        if isinstance(move, Opening):
            return _("Lead %(tile)s") % {"tile": move.tile}
        if isinstance(move, Placement):
            end = words.end_name(move.end, self.view.train.shows(move.end))
            return _("%(tile)s on %(end)s") % {"tile": move.tile, "end": end}
        return _("Draw") if self.view.tiles_to_draw else _("Pass")

    @property
    def detail(self) -> str:
        if not isinstance(self.move, Placement):
            return ""
        return _("Ends: %(ends)s") % {"ends": ends_after(self.view, self.move)}


@dataclass(frozen=True)
class Explained(ShownMove):
    """A move, with what the analysis found. `names` are the seats' names."""

    rated: Rated
    names: Sequence[str]

    @property
    def is_best(self) -> bool:
        return not self.rated.loss.points

    @property
    def is_only(self) -> bool:
        return self.rated.reason == Reason(ReasonKind.ONLY)

    @property
    def worth(self) -> str:
        """The expected margin with its sign, or "" if a stored review does not have it."""
        if self.rated.points is None:
            return ""
        points = round(self.rated.points, 1)
        return ("+" if points > 0 else MINUS if points < 0 else "") + tenths(abs(points))

    @property
    def verdict(self) -> str:
        loss = self.rated.loss
        if self.is_best:
            return _("The best move.")
        if self.view.rounds_left == 0 and loss.points <= SMALLEST_LOSS:
            return _("Worth about as many points, but less likely to win the match.")
        if loss.is_good:
            line = _("A good move: within %(points)s points of the best.")
        elif loss.is_mistake:
            line = _("A mistake: %(points)s points worse than the best move.")
        else:
            line = _(
                "About %(points)s points worse than the best move, but this is only a rough"
                " estimate."
            )
        return line % {"points": tenths(max(loss.points, 0.1))}

    @property
    def reason(self) -> str:
        return sentence(self.view, self.rated.reason, self.names) if self.rated.reason else ""

    @property
    def lesson(self) -> hooks.LessonLink | None:
        reason, is_lead = self.rated.reason, isinstance(self.move, Opening)
        return next((find(reason.kind, is_lead) for find in hooks.lesson_links if reason), None)


def explained(view: SeatView, analysis: Analysis, names: Sequence[str]) -> list[Explained]:
    """Every legal move with its explanation, best first."""
    return [Explained(view, parse_move(move), rated, names) for move, rated in analysis.items()]
