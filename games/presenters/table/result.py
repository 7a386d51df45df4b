"""How a game ended, for one viewer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots import Level
from games.models import Outcome
from games.models.labels import bot_name
from games.presenters.table.scores import team_of
from games.presenters.words import listed
from games.rules import SeatView
from games.selectors.facts import SeatFacts, TableFacts
from games.selectors.state import Rematch


def ending_of(facts: TableFacts, view: SeatView) -> str:
    """Who won and how, in words for someone who did not play."""
    result = Result(facts, None, view, "", None)
    return f"{result.headline}. {result.explanation}".strip()


@dataclass(frozen=True, slots=True)
class Result:
    facts: TableFacts
    me: SeatFacts | None
    view: SeatView | None
    """None if the table closed before the deal."""
    departure: str
    rematch: Rematch | None
    """The rematch that is offered or under way. None if there is none that this viewer may see."""

    @property
    def own_seat(self) -> SeatFacts | None:
        """The seat that is called "you". On one device, none is."""
        return None if self.facts.terms.is_one_device else self.me

    @property
    def winners(self) -> list[SeatFacts]:
        return [seat for seat in self.facts.seats if seat.won]

    @property
    def mood(self) -> str:
        """Whether the people at this screen "won" or "lost". It is "" for a spectator."""
        if self.me is None or self.facts.winner is None:
            return ""
        has_won = self.own_seat.won if self.own_seat else any(s.given_name for s in self.winners)
        return "won" if has_won else "lost"

    @property
    def headline(self) -> str:
        if self.facts.winner is None:
            return _("Table closed") if self.view is None else _("Game called off")
        if self.own_seat and self.own_seat.won:
            return _("You won!")
        winners = [seat.name for seat in self.winners]
        line = ngettext("%(winners)s won", "%(winners)s won", len(winners))
        return line % {"winners": listed(winners)}

    @property
    def explanation(self) -> str:
        explanations: dict[str, str] = {
            Outcome.TARGET: self._early_end,
            Outcome.FORFEIT: self._forfeits,
            Outcome.NO_SHOW: _("A player never made a move, so the game does not count.")
            if self.view
            else _("A player did not come to the table."),
            Outcome.CANCELLED: self.departure or self._cancellation,
            Outcome.MODERATED: _("A moderator stopped it, so it does not count."),
            Outcome.EXPIRED: self._expiry,
        }
        if self.facts.is_annulled:
            return _(
                "A moderator cancelled this game’s result, and its rating changes were undone."
            )
        return explanations.get(self.facts.outcome, "")

    @property
    def _cancellation(self) -> str:
        if self.facts.terms.is_arranged:
            return _("The event’s director called it off.")
        return _("It was cancelled before the deal.")

    @property
    def _early_end(self) -> str:
        rules = self.facts.rules
        if self.view and self.view.round_number < (rules.round_limit or 0):
            return _("The match ended early, because a side reached %(target)d points.") % {
                "target": rules.target
            }
        return ""

    @property
    def _forfeits(self) -> str:
        leavers = [seat for seat in self.facts.seats if seat.forfeited]
        late = [seat.name for seat in leavers if seat.ran_out_of_time]
        others = [seat.name for seat in leavers if not seat.ran_out_of_time]
        timed_out = ngettext(
            "%(names)s ran out of time, and forfeited.",
            "%(names)s ran out of time, and forfeited.",
            len(late),
        )
        plain = ngettext("%(names)s forfeited.", "%(names)s forfeited.", len(others))
        lines = ((timed_out, late), (plain, others))
        return " ".join(line % {"names": listed(names)} for line, names in lines if names)

    @property
    def _expiry(self) -> str:
        if self.facts.terms.is_one_device:
            return _("The game was stopped before the end, so nobody won.")
        if self.view or not self.facts.terms.lapses:
            return _("Nobody played for a long time, so the game does not count.")
        if any(seat.is_expected for seat in self.facts.seats):
            return _("A player did not come to the table.")
        return _("The challenge was not accepted in time.")

    @property
    def stronger_bot(self) -> tuple[str, str] | None:
        """The next bot level and its name, if the viewer has just won a game against only bots."""
        if self.facts.terms.has_other_people or not (self.own_seat and self.own_seat.won):
            return None
        level = max(list(Level).index(Level(seat.bot)) for seat in self.facts.seats if seat.bot)
        return next(((up, bot_name(up, None)) for up in list(Level)[level + 1 :]), None)

    @property
    def costliest(self) -> int | None:
        """The position of the viewer's costliest mistake, if they lost."""
        return self.own_seat.costliest if self.own_seat and self.own_seat.won is False else None

    @property
    def may_ask_for_rematch(self) -> bool:
        return bool(self.me and self.view and not self.rematch and not self.facts.home)

    @property
    def may_seek_again(self) -> bool:
        """Whether the viewer was paired with a stranger here, and so may want another."""
        return bool(self.me and self.facts.terms.has_confirm_deadline and not self.facts.home)

    @property
    def standings(self) -> list[tuple[list[SeatFacts], int, int | None]]:
        """Each side's seats, its score, and its number if it is a team."""
        if self.view is None or self.facts.winner is None:
            return []
        rules, seats = self.facts.rules, self.facts.seats
        rows = [
            ([seats[n] for n in rules.seats_of(side)], score, team_of(rules, side))
            for side, score in enumerate(self.view.scores)
        ]
        return sorted(rows, key=lambda r: (min((not s.won, s.forfeited) for s in r[0]), -r[1]))

    @property
    def gained_no_rating(self) -> bool:
        """Whether a player won by forfeit and was given no rating points for it."""
        return not self.facts.is_annulled and any(
            seat.gained_no_rating for seat in self.facts.seats
        )

    @property
    def is_rematch_offered(self) -> bool:
        """Whether the viewer has a rematch offer to answer."""
        if self.rematch is None or self.me is None:
            return False
        return self.me.player_id in self.rematch.asked
