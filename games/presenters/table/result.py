"""How a game ended, for one viewer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Outcome
from games.rules import SeatView
from games.selectors.state import Rematch, SeatFacts, TableFacts


@dataclass(frozen=True, slots=True)
class Result:
    facts: TableFacts
    me: SeatFacts | None
    view: SeatView | None
    """None if the table closed before the deal."""
    departure: str
    rematch: Rematch | None
    """None unless the viewer played, and one is on offer or under way."""

    @property
    def headline(self) -> str:
        if self.facts.winner is None:
            return _("Table closed") if self.view is None else _("Game aborted")
        if self.me and self.me.won:
            return _("You won!")
        winners = _(" and ").join(seat.name for seat in self.facts.seats if seat.won)
        return _("%(winners)s won") % {"winners": winners}

    @property
    def explanation(self) -> str:
        leavers = _(" and ").join(seat.name for seat in self.facts.seats if seat.forfeited)
        explanations: dict[str, str] = {
            Outcome.FORFEIT: _("%(names)s forfeited.") % {"names": leavers},
            Outcome.NO_SHOW: _("A player never made a move, so the game does not count.")
            if self.view
            else _("A player did not come to the table."),
            Outcome.CANCELLED: self.departure or _("It was cancelled before the deal."),
            Outcome.MODERATED: _("A moderator stopped it, so it does not count."),
            Outcome.EXPIRED: _("The offer was not taken up in time.")
            if self.facts.terms.is_offer and not self.view
            else _("Nobody played for a long time, so it does not count."),
        }
        if self.facts.is_annulled:
            return _("A moderator annulled this game, and its rating changes were reversed.")
        return explanations.get(self.facts.outcome, "")

    @property
    def standings(self) -> list[tuple[SeatFacts, int]]:
        if self.view is None or self.facts.winner is None:
            return []
        scores, rules = self.view.scores, self.facts.rules
        rows = [(seat, scores[rules.side_of(seat.number)]) for seat in self.facts.seats]
        return sorted(rows, key=lambda row: (not row[0].won, row[0].forfeited, -row[1]))

    @property
    def is_unpaid(self) -> bool:
        """Whether a win by forfeit moved no rating."""
        return not self.facts.is_annulled and any(seat.is_unpaid for seat in self.facts.seats)

    @property
    def is_rematch_offered(self) -> bool:
        """Whether the viewer is asked to play again."""
        if self.rematch is None or self.me is None:
            return False
        return self.me.player_id in self.rematch.asked
