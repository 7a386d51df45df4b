"""A table at one version, as plain values that can travel in an event."""

import json
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Aggregate, TextField, Value
from django.db.models.functions import Concat

from games.models import Seat, Table, Transcript
from games.policy.elo import whole
from games.recent import Recent
from games.rules import Rules, SeatView

_decoded: "Recent[TableState]" = Recent(256)
_rule_values = attrgetter(*Rules().as_mapping())
_rules = cache(Rules)


class SeatFacts(NamedTuple):
    number: int
    name: str
    player_id: int | None = None
    is_guest: bool = False
    is_bot: bool = False
    rating: int | None = None
    rating_change: int | None = None
    rated_games: int = 0
    has_moved: bool = False
    confirmed: bool = False
    continued_round: int = 0
    away_since: float | None = None
    stopped_waiting_at: float | None = None
    forfeited: bool = False
    won: bool | None = None


class TableFacts(NamedTuple):
    """What anyone with the link may know, apart from the tiles. Times are Unix seconds."""

    code: str
    version: int
    status: str
    origin: str
    host_id: int | None
    public: bool
    pool: str
    clock: int
    rules: Rules
    commitment: str
    deadline: float | None
    outcome: str
    winner: int | None
    is_annulled: bool
    has_rematch: bool
    seats: tuple[SeatFacts, ...]

    @property
    def allows_hints(self) -> bool:
        return not self.pool and sum(seat.player_id is not None for seat in self.seats) == 1

    def seat_of(self, player_id: int | None) -> SeatFacts | None:
        if player_id is None:
            return None
        return next((seat for seat in self.seats if seat.player_id == player_id), None)


@dataclass(frozen=True, slots=True)
class TableState:
    facts: TableFacts
    _transcript: Transcript

    @classmethod
    def of(cls, table: Table) -> "TableState":
        facts = TableFacts(
            code=table.code,
            version=table.version,
            status=str(table.status),
            origin=str(table.origin),
            host_id=table.host_id,
            public=table.public,
            pool=str(table.pool),
            clock=table.clock,
            rules=table.rules,
            commitment=table.commitment,
            deadline=_seconds(table.deadline),
            outcome=str(table.outcome),
            winner=table.winner,
            is_annulled=table.annulled_at is not None,
            has_rematch=table.rematch_id is not None,
            seats=tuple(_seat_facts(seat) for seat in table.occupants),
        )
        return cls(facts, table.transcript)

    def view_for(self, player_id: int | None) -> SeatView | None:
        """The only way from a state to its tiles. None until the first deal."""
        if not self._transcript.text:
            return None
        seat = self.facts.seat_of(player_id)
        # A leaver watches as a spectator: the hand is the stand-in's now.
        plays = seat is not None and not seat.forfeited
        return SeatView.of(self._transcript.game, seat.number if seat and plays else None)

    def encode(self) -> str:
        """For the channel layer only: it holds the deal's secret."""
        transcript = self._transcript
        stored = [transcript.last_secret, transcript.salt, transcript.text]
        encoded = json.dumps([self.facts, *stored], default=_rule_values)
        _decoded.put(encoded, self)
        return encoded


def decode_state(encoded: str) -> TableState:
    """A process decodes an event once for all its listeners, and its own not at all."""
    if state := _decoded.get(encoded):
        return state
    values, *stored = json.loads(encoded)
    plain = TableFacts(*values)
    rules = _rules(*values[TableFacts._fields.index("rules")])
    facts = plain._replace(rules=rules, seats=tuple(SeatFacts(*seat) for seat in plain.seats))
    state = TableState(facts, Transcript(rules, *stored))
    _decoded.put(encoded, state)
    return state


def table_state(code: str) -> TableState:
    """Raises Table.DoesNotExist."""
    return TableState.of(Table.objects.get(code=code))


class _Joined(Aggregate):
    function = "GROUP_CONCAT"
    template = "%(function)s(%(expressions)s, ' ')"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG")


def table_versions(codes: list[str]) -> dict[str, int]:
    """As one row: SQLite gives up the interpreter's lock for each, and waits to get it back."""
    pairs = _Joined(Concat("code", Value(" "), "version", output_field=TextField()))
    words = (Table.objects.filter(code__in=codes).aggregate(all=pairs)["all"] or "").split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True))


def _seat_facts(seat: Seat) -> SeatFacts:
    rating = seat.rating if seat.rating_after is None else seat.rating_after
    return SeatFacts(
        number=seat.number,
        name=seat.name,
        player_id=seat.player_id,
        is_guest=seat.player is not None and seat.player.is_guest,
        is_bot=bool(seat.bot),
        rating=None if rating is None else whole(rating),
        rating_change=seat.rating_change,
        rated_games=seat.rated_games,
        has_moved=seat.has_moved,
        confirmed=seat.confirmed,
        continued_round=seat.continued_round,
        away_since=_seconds(seat.away_since),
        stopped_waiting_at=_seconds(seat.stopped_waiting_at),
        forfeited=seat.forfeited_at is not None,
        won=seat.won,
    )


def _seconds(moment: datetime | None) -> float | None:
    return None if moment is None else moment.timestamp()
