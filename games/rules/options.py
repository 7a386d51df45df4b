"""The options that a game is played under."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from games.rules.errors import RulesError, UnreadableError, gettext_noop, quote

HAND_SIZES = {2: 7, 3: 6, 4: 5}
DUEL_SEATS = 2
TEAM_SEATS = 4
STANDARD_TARGET = 100
LOWEST_TARGET = 25
HIGHEST_TARGET = 250
QUICK_ROUNDS = 3
HIGHEST_ROUND_LIMIT = 12


class DrawRule(StrEnum):
    ONE = "one"
    UNTIL_PLAYABLE = "until_playable"


@dataclass(frozen=True, slots=True)
class Rules:
    players: int = 2
    teams: bool = False
    draw: DrawRule = DrawRule.ONE
    target: int = STANDARD_TARGET
    free_draw: bool = False
    crosswise: bool = False
    round_limit: int | None = None

    def __post_init__(self) -> None:
        # Exact types, because True == 1 and 2.0 == 2 would let a wrong value through.
        if type(self.players) is not int or self.players not in HAND_SIZES:
            raise _bad_value("players", self.players, RulesError(gettext_noop("2, 3 or 4")))
        if type(self.target) is not int or not LOWEST_TARGET <= self.target <= HIGHEST_TARGET:
            raise _bad_value("target", self.target, _range(LOWEST_TARGET, HIGHEST_TARGET))
        limit = self.round_limit
        if limit is not None and (type(limit) is not int or not 1 <= limit <= HIGHEST_ROUND_LIMIT):
            raise _bad_value("round_limit", limit, _range(1, HIGHEST_ROUND_LIMIT))
        for switch in ("teams", "free_draw", "crosswise"):
            if type(getattr(self, switch)) is not bool:
                raise _bad_value(switch, getattr(self, switch), _either("true", "false"))
        if self.draw not in tuple(DrawRule):
            raise _bad_value("draw", self.draw, _either(*DrawRule))
        if self.teams and self.players != TEAM_SEATS:
            raise UnreadableError(gettext_noop("Teams need four players."))

    @classmethod
    def from_mapping(cls, options: Mapping[str, Any]) -> "Rules":
        """Build rules from a mapping. Missing options get defaults; unknown ones are refused."""
        for name in options:
            if name not in RULE_NAMES:
                raise UnreadableError(gettext_noop("There is no rule %(name)s."), name=quote(name))
        return cls(**options)

    def as_mapping(self) -> dict[str, Any]:
        """The rules as written in a record. `round_limit` is included only when it is set."""
        values = {name: getattr(self, name) for name in RULE_NAMES} | {"draw": str(self.draw)}
        return {name: value for name, value in values.items() if value is not None}

    @property
    def hand_size(self) -> int:
        return HAND_SIZES[self.players]

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    @property
    def has_house_rule(self) -> bool:
        """Whether the rules have free draw, crosswise matadors, or a non-standard game length."""
        has_odd_length = self.target != STANDARD_TARGET or self.round_limit not in {
            None,
            QUICK_ROUNDS,
        }
        return self.free_draw or self.crosswise or has_odd_length

    @property
    def is_quick(self) -> bool:
        return self.round_limit == QUICK_ROUNDS

    def side_of(self, seat: int) -> int:
        """The side of a seat. By rule 1, partners sit opposite."""
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)


RULE_NAMES = tuple(field.name for field in fields(Rules))


def _range(low: int, high: int) -> RulesError:
    return RulesError(gettext_noop("%(low)d to %(high)d"), low=low, high=high)


def _either(one: str, other: str) -> RulesError:
    return RulesError(gettext_noop("%(one)s or %(other)s"), one=one, other=other)


def _bad_value(name: str, value: object, allowed: RulesError) -> UnreadableError:
    return UnreadableError(
        gettext_noop("The rule %(name)s must be %(allowed)s, not %(value)s."),
        name=name,
        allowed=allowed,
        value=quote(value),
    )
