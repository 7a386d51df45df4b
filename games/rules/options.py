"""The options that a game is played under."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from games.rules.errors import RulesError, UnreadableError, gettext_noop, quote
from games.rules.tiles import TileSet

HAND_SIZES = {
    TileSet.DOUBLE_SIX: {2: 7, 3: 6, 4: 5},
    TileSet.DOUBLE_NINE: {2: 7, 3: 7, 4: 7, 5: 7, 6: 7, 7: 5, 8: 5},
}
"""Rule 2: for each set, the numbers of seats that can play, and the tiles that each is dealt."""
DUEL_SEATS = 2
TEAM_SEATS = 4
MOST_SEATS = max(map(max, HAND_SIZES.values()))
STANDARD_TARGET = 100
QUICK_ROUNDS = 3
TARGETS = range(25, 251)
ROUND_LIMITS = range(1, 13)
HANDS = range(3, 8)
RESERVES = (0, 2)


class DrawRule(StrEnum):
    ONE = "one"
    UNTIL_PLAYABLE = "until_playable"


class LeadRule(StrEnum):
    ANY = "any"
    HIGHEST = "highest"


class Scoring(StrEnum):
    FEWEST = "fewest"
    OUT_WINS = "out_wins"


_ALLOWED: dict[str, tuple[type, Sequence[object]]] = {
    "players": (int, range(DUEL_SEATS, MOST_SEATS + 1)),
    "teams": (bool, (True, False)),
    "draw": (str, tuple(DrawRule)),
    "target": (int, TARGETS),
    "free_draw": (bool, (True, False)),
    "crosswise": (bool, (True, False)),
    "round_limit": (int, ROUND_LIMITS),
    "set": (int, tuple(TileSet)),
    "hand": (int, HANDS),
    "reserve": (int, RESERVES),
    "lead": (str, tuple(LeadRule)),
    "scoring": (str, tuple(Scoring)),
}
"""Each option's type, and the values that it may have."""
_ALWAYS_WRITTEN = ("players", "teams", "draw", "target", "free_draw", "crosswise")


@dataclass(frozen=True, slots=True)
class Rules:
    players: int = 2
    teams: bool = False
    draw: DrawRule = DrawRule.ONE
    target: int = STANDARD_TARGET
    free_draw: bool = False
    crosswise: bool = False
    round_limit: int | None = None
    set: TileSet = TileSet.DOUBLE_SIX
    hand: int | None = None
    """How many tiles each seat is dealt. If None, rule 2 decides."""
    reserve: int = 0
    """How many tiles at the bottom of the boneyard are never drawn."""
    lead: LeadRule = LeadRule.ANY
    scoring: Scoring = Scoring.FEWEST

    def __post_init__(self) -> None:
        for name, default in _DEFAULTS.items():
            if (value := getattr(self, name)) is not default:
                _check_value(name, value)
        object.__setattr__(self, "set", TileSet(self.set))
        self._check_can_be_dealt()

    def _check_can_be_dealt(self) -> None:
        if self.teams and self.players != TEAM_SEATS:
            raise UnreadableError(gettext_noop("Teams need four players."))
        tiles = len(self.set.tiles)
        if self.players not in HAND_SIZES[self.set]:
            raise UnreadableError(
                gettext_noop("A set of %(tiles)d tiles is for %(most)d players at most."),
                tiles=tiles,
                most=max(HAND_SIZES[self.set]),
            )
        if (needed := self.players * self.hand_size + self.reserve) > tiles:
            raise UnreadableError(
                gettext_noop(
                    "%(players)d hands of %(hand)d and a reserve of %(reserve)d need %(needed)d"
                    " tiles, but the set has only %(tiles)d."
                )
                if self.reserve
                else gettext_noop(
                    "%(players)d hands of %(hand)d need %(needed)d tiles, but the set has only"
                    " %(tiles)d."
                ),
                players=self.players,
                hand=self.hand_size,
                reserve=self.reserve,
                needed=needed,
                tiles=tiles,
            )

    @classmethod
    def from_mapping(cls, options: Mapping[str, Any]) -> "Rules":
        """Build rules from a mapping. Missing options get defaults; unknown ones are refused."""
        for name in options:
            if name not in RULE_NAMES:
                raise UnreadableError(gettext_noop("There is no rule %(name)s."), name=quote(name))
        return cls(**options)

    def as_mapping(self) -> dict[str, Any]:
        """The rules as in a record. Options that were added later are written only when set."""
        return {
            name: _ALLOWED[name][0](value)
            for name, default in _DEFAULTS.items()
            if (value := getattr(self, name)) != default or name in _ALWAYS_WRITTEN
        }

    @property
    def hand_size(self) -> int:
        return self.hand or HAND_SIZES[self.set][self.players]

    @property
    def sides(self) -> int:
        return 2 if self.teams else self.players

    @property
    def has_house_rule(self) -> bool:
        """Whether the rules are not Standard, which allows either draw rule and either length."""
        if self.round_limit and not self.is_quick:
            return True
        free = {"players", "teams", "draw", "round_limit"}
        return any(getattr(self, name) != _DEFAULTS[name] for name in _DEFAULTS.keys() - free)

    @property
    def is_quick(self) -> bool:
        return self.round_limit == QUICK_ROUNDS

    def side_of(self, seat: int) -> int:
        """The side of a seat. By rule 1, partners sit opposite."""
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)


_DEFAULTS = {field.name: field.default for field in fields(Rules)}
RULE_NAMES = tuple(_DEFAULTS)


def _check_value(name: str, value: object) -> None:
    kind, allowed = _ALLOWED[name]
    # Check the type too, because True == 1 and 2.0 == 2 would let a wrong value through.
    if isinstance(value, kind) and isinstance(value, bool) == (kind is bool) and value in allowed:
        return
    if isinstance(allowed, range):
        choices = RulesError(gettext_noop("%(low)d to %(high)d"), low=allowed[0], high=allowed[-1])
    else:
        one, other = (str(choice).lower() for choice in allowed)
        choices = RulesError(gettext_noop("%(one)s or %(other)s"), one=one, other=other)
    raise UnreadableError(
        gettext_noop("The rule %(name)s must be %(allowed)s, not %(value)s."),
        name=name,
        allowed=choices,
        value=quote(value),
    )
