"""A puzzle's page: the attempt's current position or, once it is over, slides to step through."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.bots import Level
from games.presenters import Regions, Scene, Steps, render_region, render_regions, words
from games.rules import PASS, Game, SeatView, parse_move
from games.selectors import SeatFacts
from puzzles.models import Attempt, Status
from puzzles.proofs import best_line, best_move
from puzzles.selectors import streak_of


class Slide(NamedTuple):
    """One position of an attempt that is over."""

    game: Game
    is_solution: bool
    is_first: bool


@dataclass(frozen=True)
class PuzzlePage:
    attempt: Attempt
    player: User | None
    link: str
    asked_slide: int | None = None

    @property
    def seat(self) -> int:
        return self.attempt.puzzle.game.round.turn

    @property
    def number(self) -> int:
        """How many moves the attempt has. The page posts this, so a stale tab's move is refused."""
        return len(self.attempt.moves.split())

    @property
    def is_done(self) -> bool:
        return self.attempt.is_over

    @cached_property
    def slides(self) -> list[Slide]:
        """A solved attempt's moves. For a failed one, how the blunder loses, then the solution."""
        if self.attempt.status == Status.PLAYING:
            return []
        if self.attempt.status == Status.SOLVED:
            played = self.attempt.game.positions(1)[-self.number - 1 :]
            return [Slide(game, is_solution=True, is_first=False) for game in played]
        game, blunder = self.attempt.game, self.attempt.blunder
        lines = (best_line(game.after(parse_move(blunder))) if blunder else [], best_line(game))
        return [
            Slide(position, bool(is_solution), not index)
            for is_solution, line in enumerate(lines)
            for index, position in enumerate(line)
        ]

    @property
    def at(self) -> int:
        last = max(len(self.slides) - 1, 0)
        if self.asked_slide is None:
            return last if self.attempt.status == Status.SOLVED else 0
        return min(self.asked_slide, last)

    @property
    def steps(self) -> Steps:
        return Steps(self.at, [0, max(len(self.slides), 1)], f"at={self.at}")

    @property
    def slide(self) -> Slide | None:
        return self.slides[self.at] if self.slides else None

    @property
    def solution_at(self) -> int:
        return sum(not slide.is_solution for slide in self.slides)

    @cached_property
    def game(self) -> Game:
        return self.slide.game if self.slide else self.attempt.game

    @cached_property
    def scene(self) -> Scene:
        view = SeatView.of(self.game, self.seat)
        if self.slide:
            is_pointed_out = self.slide.is_solution and self.slide.is_first
            view = replace(view, legal_moves=(best_move(self.game),) if is_pointed_out else ())
        names = {self.seat: _("You"), 1 - self.seat: _("Opponent")}
        return Scene(view, tuple(SeatFacts(n, names[n], bot=Level.MASTER) for n in sorted(names)))

    @property
    def commentary(self) -> str:
        game, slide = self.game, self.slide
        if slide and slide.is_first and slide.is_solution:
            move = words.move_name(game.round.train, best_move(game))
            return _("The winning move is %(move)s.") % {"move": move}
        if slide and slide.is_first:
            if any(best_line(game)[-1].scores):
                return _("That move loses the round, if your opponent plays perfectly.")
            return _("That move only ties the round, if your opponent plays perfectly.")
        if slide:
            return self.scene.narrate(game.round.history[-1])
        # Everything since the player's last tile, which may include a pass of their own.
        since = game.round.history[len(game.round.history) - self.number :]
        own = (n for n, (seat, move) in enumerate(since) if seat == self.seat and move != PASS)
        answer = since[max(own, default=0) + 1 :]
        return " ".join(map(self.scene.narrate, answer))

    @cached_property
    def streak(self) -> int:
        return streak_of(self.player)

    @property
    def share_line(self) -> str:
        """A daily puzzle's result as a line to share. It gives away no tiles or moves."""
        day = self.attempt.puzzle.day
        if day is None or not self.is_done:
            return ""
        if self.attempt.status == Status.FAILED:
            line = _("The Matador puzzle of %(day)s beat me. %(link)s")
        elif day == timezone.localdate() and self.streak > 1:
            line = ngettext(
                "I solved the Matador puzzle of %(day)s. Streak: %(days)d day. %(link)s",
                "I solved the Matador puzzle of %(day)s. Streak: %(days)d days. %(link)s",
                self.streak,
            )
        else:
            line = _("I solved the Matador puzzle of %(day)s. %(link)s")
        return line % {"day": date_format(day, "j M Y"), "days": self.streak, "link": self.link}

    def regions(self) -> Regions:
        round_, rival = self.game.round, 1 - self.seat
        context = {
            "scene": self.scene,
            "exercise": self,
            "attempt": self.attempt,
            "steps": self.steps,
        }
        hands = {
            "tiles": round_.hands[rival],
            "pips": round_.pips[rival],
            "own_pips": round_.pips[self.seat],
            "rival": rival,
        }
        return render_regions(("state", "board", "turn", "hand", "summary", "stepped"), context) | {
            name: render_region(f"puzzles/{name}.html", context | hands)
            for name in ("coach", "seats", "strip")
        }
