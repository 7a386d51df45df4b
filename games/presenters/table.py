"""A table's page, for one viewer."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from accounts.models import User
from games.models import Message, Origin, Outcome, Status
from games.models.labels import DRAW_LABELS, LEVEL_LABELS, POOL_LABELS
from games.policy.elo import Entrant, Pool, stakes, whole
from games.policy.timing import AWAY_LIMIT, IDLE_LIMIT
from games.presenters.board import SHAPES
from games.presenters.invitation import is_loopback, qr_code
from games.presenters.layout import Shape
from games.presenters.phrases import gettext as _
from games.presenters.regions import (
    FOLDED_REGIONS,
    MOVE_REGIONS,
    Regions,
    render_regions,
)
from games.presenters.scene import Scene
from games.rules import DrawRule, Rules
from games.selectors.state import SeatFacts, TableFacts, TableState
from games.services.chat import why_presets_only

SETTLED_REGIONS = ("summary", "room", "result", "absence", "sheet", "about")
"""An ordinary move leaves these as they are."""
REGIONS = (*MOVE_REGIONS, *FOLDED_REGIONS, *SETTLED_REGIONS)
REFRESH_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Viewer:
    player_id: int | None
    is_registered: bool
    site_url: str
    """Where another device would find this site, with no slash at the end."""

    @classmethod
    def of(cls, player: User | None, *, site_url: str) -> "Viewer":
        return cls(player.pk if player else None, bool(player and not player.is_guest), site_url)


@dataclass(frozen=True)
class TablePage:
    facts: TableFacts
    scene: Scene | None
    viewer: Viewer
    now: float
    present: frozenset[str]

    away_minutes = AWAY_LIMIT.seconds // 60
    levels = tuple(LEVEL_LABELS.items())
    idle_days = IDLE_LIMIT.days

    @classmethod
    def of(
        cls,
        state: TableState,
        viewer: Viewer,
        now: float,
        present: frozenset[str],
        shapes: Sequence[Shape] = SHAPES,
    ) -> "TablePage":
        facts, view = state.facts, state.view_for(viewer.player_id)
        if view is None:
            return cls(facts, None, viewer, now, present)
        is_live = facts.status == Status.PLAYING
        if not is_live:
            view = replace(view, legal_moves=())
        return cls(facts, Scene(view, facts.seats, is_live, shapes), viewer, now, present)

    def regions(self, names: Iterable[str] = REGIONS) -> Regions:
        return render_regions(names, {"page": self, "table": self.facts, "scene": self.scene})

    def chat(self, messages: list[Message]) -> Regions:
        return render_regions(["chat"], {"page": self, "lines": messages})

    @property
    def settled(self) -> dict[str, object]:
        """What each settled region follows from. While that stays equal, so does the region."""
        facts = self.facts._replace(version=0, deadline=None)
        view = self.scene.view if self.scene else None
        waits_for_absentee = not facts.clock and view and view.turn in self.offline
        return {
            "summary": (facts, view.result) if view and view.result else None,
            "room": (self.facts, self.offline) if self.is_waiting else None,
            "result": facts if self.is_over else None,
            "absence": (facts, waits_for_absentee, len(self.overdue)),
            "sheet": view and (len(view.results), [seat.name for seat in facts.seats]),
            "about": facts,
        }

    @cached_property
    def offline(self) -> frozenset[int]:
        """The seats of the other people who do not have the table open."""
        return frozenset(
            seat.number
            for seat in self.facts.seats
            if not (self.is_over or seat.is_bot or seat.player_id == self.viewer.player_id)
            and str(seat.player_id) not in self.present
        )

    @property
    def why_presets_only(self) -> str:
        return why_presets_only(
            pool=self.facts.pool, is_over=self.is_over, is_guest=not self.viewer.is_registered
        )

    @property
    def has_company(self) -> bool:
        """Whether there is, or may yet be, another person to talk to."""
        return self.facts.origin not in {Origin.BOTS, Origin.PRACTICE}

    @cached_property
    def me(self) -> SeatFacts | None:
        return self.facts.seat_of(self.viewer.player_id)

    @property
    def is_waiting(self) -> bool:
        return self.facts.status == Status.WAITING

    @property
    def is_over(self) -> bool:
        return self.facts.status in {Status.FINISHED, Status.ABORTED}

    @property
    def is_playing(self) -> bool:
        """Whether the viewer plays in a game that is under way."""
        return self.facts.status == Status.PLAYING and self.me is not None and not self.me.forfeited

    @property
    def is_hosted(self) -> bool:
        return self.facts.origin == Origin.HOSTED

    @property
    def is_host(self) -> bool:
        return self.is_hosted and self.me is not None and self.me.player_id == self.facts.host_id

    @property
    def is_full(self) -> bool:
        return len(self.facts.seats) == self.facts.rules.players

    @property
    def places(self) -> list[tuple[int, int, SeatFacts | None]]:
        """Each seat's number, side and occupant."""
        rules, taken = self.facts.rules, {seat.number: seat for seat in self.facts.seats}
        return [(n, rules.side_of(n), taken.get(n)) for n in range(rules.players)]

    @property
    def link(self) -> str:
        return self.viewer.site_url + reverse("table", args=[self.facts.code])

    @property
    def link_is_local(self) -> bool:
        return is_loopback(urlsplit(self.link).hostname or "")

    @property
    def qr_code(self) -> SafeString:
        return qr_code(self.link)

    @property
    def terms(self) -> list[str]:
        return table_terms(self.facts.rules, pool=self.facts.pool, clock=self.facts.clock)

    @property
    def stakes(self) -> tuple[int, int] | None:
        """What the viewer's rating stands to gain and to lose."""
        if not (self.facts.pool and self.me and self.is_full) or self.is_over:
            return None
        side_of = self.facts.rules.side_of
        entrants = [
            Entrant(seat.rating or 0, seat.rated_games, side_of(seat.number), points=0)
            for seat in self.facts.seats
        ]
        gain, loss = stakes(Pool(self.facts.pool), entrants, self.me.number)
        return whole(gain), whole(loss)

    @property
    def seconds_left(self) -> int | None:
        deadline = self.facts.deadline
        return None if deadline is None else max(0, math.ceil(deadline - self.now))

    @property
    def may_continue(self) -> bool:
        if not (self.is_playing and self.me and self.scene and self.scene.summary):
            return False
        return self.me.continued_round < self.scene.view.round_number

    @property
    def is_rematch_offered(self) -> bool:
        return self.facts.has_rematch and self.has_company and self.me is not None

    @property
    def call(self) -> str:
        """What the table is waiting for this viewer to do, for the tab's title."""
        if self.scene and self.scene.must_choose:
            return _("Your turn")
        if self.is_rematch_offered:
            return _("Rematch offered")
        return _("Ready to start") if self.is_waiting and self.is_host and self.is_full else ""

    @property
    def refresh_seconds(self) -> int | None:
        """When a page without JavaScript should load itself again. Never under a player's hand."""
        if self.is_over:
            return None
        if (self.scene and self.scene.must_choose) or self.may_continue:
            return None if self.seconds_left is None else self.seconds_left + 1
        return REFRESH_SECONDS

    @cached_property
    def overdue(self) -> list[SeatFacts]:
        """The others who have been away for so long that the viewer need not wait."""
        limit = self.now - AWAY_LIMIT.total_seconds()
        return [
            seat
            for seat in self.facts.seats
            if self.is_playing and seat != self.me and seat.away_since and seat.away_since <= limit
        ]

    @property
    def has_stopped_waiting(self) -> bool:
        chosen = self.me and self.me.stopped_waiting_at
        limit = AWAY_LIMIT.total_seconds()
        return all(chosen and chosen >= (seat.away_since or 0) + limit for seat in self.overdue)

    @property
    def headline(self) -> str:
        """How the game ended."""
        if not self.is_over:
            return ""
        if self.facts.winner is None:
            return _("Table closed") if self.scene is None else _("Game aborted")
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
            if self.scene
            else _("A player did not come to the table."),
            Outcome.CANCELLED: _("It was cancelled before the deal."),
            Outcome.MODERATED: _("A moderator stopped it, so it does not count."),
            Outcome.EXPIRED: _("Nobody played for a long time, so it does not count."),
        }
        if self.facts.is_annulled:
            return _("A moderator annulled this game, and its rating changes were reversed.")
        return explanations.get(self.facts.outcome, "")

    @property
    def standings(self) -> list[tuple[SeatFacts, int]]:
        if self.scene is None or self.facts.winner is None:
            return []
        scores, rules = self.scene.view.scores, self.facts.rules
        rows = [(seat, scores[rules.side_of(seat.number)]) for seat in self.facts.seats]
        return sorted(rows, key=lambda row: (not row[0].won, row[0].forfeited, -row[1]))


def table_terms(rules: Rules, *, pool: str, clock: int) -> list[str]:
    """A table's options in a few words each. The standard ones go without saying."""
    terms = [
        _("Rated %(pool)s") % {"pool": POOL_LABELS[pool].lower()} if pool else _("Unrated"),
        _("2 teams") if rules.teams else _("%(count)d players") % {"count": rules.players},
        _("To %(target)d") % {"target": rules.target},
        _("%(seconds)d s a turn") % {"seconds": clock} if clock else _("No clock"),
    ]
    if rules.draw != DrawRule.ONE:
        terms.append(str(DRAW_LABELS[rules.draw]))
    if rules.free_draw:
        terms.append(_("Free draw"))
    if rules.crosswise:
        terms.append(_("Crosswise matadors"))
    return terms
