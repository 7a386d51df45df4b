"""The table of moderation actions: each one's target, form field, service, and when it applies."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from accounts.models import Appeal, Measure, Sanction, User
from games.models import Message, Table
from moderation.models import Case, Report, Verb
from moderation.services import cases, games, players
from moderation.services.authority import Authority


@dataclass(frozen=True, slots=True)
class Action:
    target: type[Model]
    argument: str
    """The keyword argument by which the service takes the target."""
    service: Callable[..., object]
    asks: str = ""
    """The name of an extra form field, whose value is passed to the service too."""
    suits: Callable[[Any], object] = bool
    """Whether to offer the action for a target. The service may still refuse it."""
    for_superusers: bool = False
    describe: Callable[[str], object] = str
    """Turns a log entry's `detail` into text for the reader."""

    def carry_out(self, authority: Authority, target: Model, data: dict[str, Any]) -> object:
        asked = {self.asks: data[self.asks]} if self.asks else {}
        return self.service(authority=authority, **{self.argument: target}, **asked)


def _sanction(verb: Verb, measure: Measure) -> dict[str, Action]:
    def impose(*, authority: Authority, player: User, hours: int) -> None:
        length = timedelta(hours=hours) or None
        players.impose(
            authority=authority, player=player, verb=verb, measure=measure, length=length
        )

    def describe(until: str) -> str:
        return _("until %(time)s") % {"time": until} if until else _("permanent")

    return {verb: Action(User, "player", impose, asks="hours", describe=describe)}


def _measure(value: str) -> object:
    return dict(Measure.choices).get(value, value)


def _appeal_decision(*, granted: bool) -> Action:
    decide = partial(cases.decide_appeal, granted=granted)
    return Action(Appeal, "appeal", decide, suits=lambda it: it.granted is None, describe=_measure)


ACTIONS: dict[str, Action] = {
    **_sanction(Verb.WARN, Measure.WARNING),
    **_sanction(Verb.MUTE, Measure.MUTE),
    **_sanction(Verb.BAR, Measure.RATED_BAR),
    **_sanction(Verb.HIDE, Measure.HIDDEN),
    **_sanction(Verb.SUSPEND, Measure.SUSPENSION),
    Verb.RENAME: Action(User, "player", players.rename, asks="name"),
    Verb.ANNUL_RECENT: Action(User, "player", games.annul_recent_games),
    Verb.RESET_LINK: Action(User, "player", players.reset_link, for_superusers=True),
    Verb.LIFT: Action(
        Sanction, "sanction", players.lift, suits=lambda it: it.is_in_force, describe=_measure
    ),
    Verb.REMOVE_MESSAGE: Action(
        Message, "message", players.remove_message, suits=lambda it: not it.removed_at
    ),
    Verb.REMOVE_TEXT: Action(Report, "report", players.remove_text, suits=lambda it: it.text_key),
    Verb.ABORT: Action(
        Table, "game", games.abort_game, asks="at_fault", suits=lambda it: it.is_live
    ),
    Verb.ANNUL: Action(
        Table, "game", games.annul_game, asks="at_fault", suits=lambda it: it.can_be_annulled
    ),
    Verb.RESTORE: Action(Table, "game", games.restore_game, suits=games.can_be_restored),
    Verb.GRANT_APPEAL: _appeal_decision(granted=True),
    Verb.REJECT_APPEAL: _appeal_decision(granted=False),
    Verb.CLOSE_CASE: Action(
        Case,
        "case",
        cases.close_case,
        suits=lambda it: not it.closed_at,
        describe=lambda number: Case(pk=int(number)),
    ),
}


def verbs_for(target: Model, moderator: User) -> list[str]:
    return [
        verb
        for verb, action in ACTIONS.items()
        if isinstance(target, action.target)
        and action.suits(target)
        and (moderator.is_superuser or not action.for_superusers)
    ]
