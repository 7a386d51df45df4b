"""The options that a game is played under."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from typing import Any

from games.rules.errors import UnreadableError, gettext_noop, quote

HAND_SIZES = {2: 7, 3: 6, 4: 5}
DUEL_SEATS = 2
TEAM_SEATS = 4
STANDARD_TARGET = 100
LOWEST_TARGET = 25
HIGHEST_TARGET = 250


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

    def __post_init__(self) -> None:
        # Exact types, because True == 1 and 2.0 == 2 would let a wrong value through.
        if type(self.players) is not int or self.players not in HAND_SIZES:
            raise _bad_value("players", self.players, "2, 3 or 4")
        if type(self.target) is not int or not LOWEST_TARGET <= self.target <= HIGHEST_TARGET:
            raise _bad_value("target", self.target, f"{LOWEST_TARGET} to {HIGHEST_TARGET}")
        for switch in ("teams", "free_draw", "crosswise"):
            if type(getattr(self, switch)) is not bool:
                raise _bad_value(switch, getattr(self, switch), "true or false")
        if self.draw not in tuple(DrawRule):
            raise _bad_value("draw", self.draw, " or ".join(DrawRule))
        if self.teams and self.players != TEAM_SEATS:
            raise UnreadableError(gettext_noop("Teams need four players."))

    @classmethod
    def from_mapping(cls, options: Mapping[str, Any]) -> "Rules":
        """A missing rule has its default; an unknown rule or value is refused."""
        known = {field.name for field in fields(cls)}
        for name in options:
            if name not in known:
                raise UnreadableError(gettext_noop("There is no rule %(name)s."), name=quote(name))
        return cls(**options)

    def as_mapping(self) -> dict[str, Any]:
        return asdict(self) | {"draw": str(self.draw)}

    @property
    def hand_size(self) -> int:
        return HAND_SIZES[self.players]

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    @property
    def has_house_rule(self) -> bool:
        return self.free_draw or self.crosswise or self.target != STANDARD_TARGET

    def side_of(self, seat: int) -> int:
        """The side of a seat. By rule 1, partners sit opposite."""
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)


def _bad_value(name: str, value: object, allowed: str) -> UnreadableError:
    return UnreadableError(
        gettext_noop("The rule %(name)s must be %(allowed)s, not %(value)s."),
        name=name,
        allowed=allowed,
        value=quote(value),
    )
