"""A table at one version, as plain values that can travel in an event."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Aggregate, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Concat

from accounts.models.users import shown_name
from games.models import Author, Seat, Status, Table, Transcript
from games.models.labels import bot_name
from games.models.terms import TERMS, Terms
from games.policy.elo import whole
from games.policy.timing import TimeControl, time_control
from games.rules import RoundResult, Rules, SeatView, Train, Turn
from games.rules.options import RULE_NAMES

DECODED_EVENTS = 256

_rule_values = attrgetter(*RULE_NAMES)
_rules = cache(Rules)


class SeatFacts(NamedTuple):
    """What anyone may know of a seat. It holds no words, since each viewer has a language."""

    number: int
    username: str
    player_id: int | None = None
    is_guest: bool = False
    is_closed: bool = False
    bot: str = ""
    """The level of the bot that plays the seat, for itself or for a leaver."""
    is_one_of_many: bool = False
    rating: int | None = None
    rating_change: int | None = None
    is_unpaid: bool = False
    """It won by forfeit, and was given no points for that."""
    rated_games: int = 0
    forfeited: bool = False
    won: bool | None = None
    nickname: str = ""
    is_bot_account: bool = False
    # The rest change in the course of play, and are no part of `TableFacts.line_up`.
    has_moved: bool = False
    auto_play: bool = False
    accuracy: int | None = None
    costliest: int | None = None
    confirmed: bool = False
    continued_round: int = 0
    away_since: float | None = None
    stopped_waiting_at: float | None = None
    wants_pause: bool = False
    is_expected: bool = False
    ran_out_of_time: bool = False

    @property
    def name(self) -> str:
        if self.username:
            return shown_name(self.username, self.nickname, self.is_bot_account)
        return bot_name(self.bot, self.number if self.is_one_of_many else None)


_COURSE_OF_PLAY = SeatFacts._fields.index("has_moved")


class TableFacts(NamedTuple):
    """What anyone with the link may know, apart from the tiles. Times are Unix seconds."""

    version: int
    deadline: float | None
    idle_since: float
    code: str
    status: str
    origin: str
    host_id: int | None
    public: bool
    pool: str
    clock: int
    rules: Rules
    commitment: str
    outcome: str
    winner: int | None
    is_annulled: bool
    home: str
    deals_when_full: bool
    awaited: int | None
    is_paused: bool
    seats: tuple[SeatFacts, ...]

    @property
    def line_up(self) -> list[tuple[object, ...]]:
        """Who has each seat, without what changes in the course of play."""
        return [seat[:_COURSE_OF_PLAY] for seat in self.seats]

    @property
    def terms(self) -> Terms:
        return TERMS[self.origin]

    @property
    def time_control(self) -> TimeControl:
        return time_control(self.clock)

    @property
    def is_waiting(self) -> bool:
        return self.status == Status.WAITING

    @property
    def is_under_way(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def awaits_its_clock(self) -> bool:
        return self.time_control.is_pressing and (self.is_waiting or self.is_paused)

    @property
    def is_over(self) -> bool:
        return bool(self.outcome)

    @property
    def is_full(self) -> bool:
        return len(self.seats) == self.rules.players

    @property
    def allows_hints(self) -> bool:
        return not self.pool and sum(seat.player_id is not None for seat in self.seats) == 1

    def awaits_answer_of(self, seat: SeatFacts | None) -> bool:
        """Whether a seat is kept for a player who has yet to accept it."""
        is_asked = seat is not None and not seat.confirmed and seat.player_id != self.host_id
        return is_asked and self.is_waiting and not self.terms.is_binding

    @property
    def is_ready(self) -> bool:
        return self.is_full and not any(map(self.awaits_answer_of, self.seats))

    def seat_of(self, player_id: int | None) -> SeatFacts | None:
        for seat in () if player_id is None else self.seats:
            if seat.player_id == player_id:
                return seat
        return None

    @classmethod
    def of(cls, table: Table) -> "TableFacts":
        return cls(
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
            home=table.home,
            deals_when_full=table.deals_when_full,
            awaited=table.awaited,
            idle_since=table.idle_since.timestamp(),
            is_paused=table.is_paused,
            is_annulled=table.annulled_at is not None,
            seats=tuple(_seat_facts(seat) for seat in table.occupants),
        )


class DepartureFacts(NamedTuple):
    player_id: int
    username: str
    cause: str
    nickname: str
    is_bot_account: bool

    @property
    def name(self) -> str:
        return shown_name(self.username, self.nickname, self.is_bot_account)


class Rematch(NamedTuple):
    """The rematch that is on offer after a game, or is under way."""

    code: str
    commitment: str
    host_id: int | None
    asked: Sequence[int | None]
    """The players who have yet to answer."""


class Stretch(NamedTuple):
    """The last part of a round: each move, and whether a stand-in chose it."""

    round_number: int
    turns: list[tuple[Turn, bool]]
    result: RoundResult | None
    train: Train


@dataclass(frozen=True, slots=True)
class TableState:
    facts: TableFacts
    _transcript: Transcript
    departures: tuple[DepartureFacts, ...] = ()
    """The latest last. None is kept once the game is dealt."""
    rematch: Rematch | None = None
    drawn: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    """What has been drawn of it for one spectator, which the others can share."""

    @classmethod
    def of(cls, table: Table) -> "TableState":
        return cls(TableFacts.of(table), table.transcript, _departures(table), _rematch(table))

    def after_move(self, table: Table) -> "TableState":
        """The table's next state, when nothing has changed but its moves and its times."""
        deadline, since = _seconds(table.deadline), table.idle_since.timestamp()
        facts = TableFacts(table.version, deadline, since, *self.facts[3:])
        return TableState(facts, table.transcript)

    @property
    def stand_in_moves(self) -> frozenset[int]:
        return self._transcript.stand_in_moves(len(self._transcript.game.rounds))

    def view_for(self, player_id: int | None) -> SeatView | None:
        """The only way from a state to its tiles. None until the first deal."""
        if not self._transcript.text:
            return None
        seat = self.facts.seat_of(player_id)
        # A leaver watches as a spectator: the hand is the stand-in's now.
        plays = seat is not None and not seat.forfeited
        return SeatView.of(self._transcript.game, seat.number if seat and plays else None)

    def since_last_move(self, seat: int) -> list[Stretch]:
        """What everyone has seen happen since a seat's player last chose a move, round by round."""
        found = []
        for number, round_ in reversed(list(enumerate(self._transcript.game.rounds, start=1))):
            made = list(zip(round_.history, self._transcript.authors(number), strict=True))
            own = [
                n for n, (turn, by) in enumerate(made, 1) if (turn.seat, by) == (seat, Author.SEAT)
            ]
            turns = [(turn, by == Author.STAND_IN) for turn, by in made[max(own, default=0) :]]
            found.append(Stretch(number, turns, round_.result, round_.train))
            if own:
                break
        return found[::-1]

    def packed(self) -> "TableState | str":
        """The state for an event, as text only if it must cross Redis. It holds the secret."""
        if not settings.REDIS_URL:
            return self
        transcript = self._transcript
        stored = [transcript.last_secret, transcript.salt, transcript.text]
        return json.dumps(
            [self.facts, self.departures, self.rematch, *stored], default=_rule_values
        )


def unpack_state(packed: TableState | str) -> TableState:
    return _decode(packed) if isinstance(packed, str) else packed


@lru_cache(DECODED_EVENTS)
def _decode(encoded: str) -> TableState:
    """An event's state, decoded once for all of this process's listeners."""
    values, departures, rematch, *stored = json.loads(encoded)
    plain = TableFacts(*values)
    rules = _rules(*values[TableFacts._fields.index("rules")])
    facts = plain._replace(rules=rules, seats=tuple(SeatFacts(*seat) for seat in plain.seats))
    left = tuple(DepartureFacts(*departure) for departure in departures)
    return TableState(facts, Transcript(rules, *stored), left, rematch and Rematch(*rematch))


def table_state(code: str) -> TableState:
    """A table's state as it is stored. Raises Table.DoesNotExist."""
    return TableState.of(Table.objects.get(code=code))


class _Joined(Aggregate):
    function = "GROUP_CONCAT"
    template = "%(function)s(%(expressions)s, ' ')"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG")


def table_versions(codes: list[str]) -> dict[str, tuple[int, int]]:
    """Each table's version and its chat's, in one row: SQLite lets other threads in for each."""
    gap = Value(" ")
    rows = _Joined(Concat("code", gap, "version", gap, "chat_version", output_field=TextField()))
    # Given a list, the ORM would wrap each code, which took ten times as long as the query.
    listed = RawSQL(", ".join(["%s"] * len(codes)) or "NULL", codes)  # noqa: S611
    words = iter((Table.objects.filter(code__in=listed).aggregate(all=rows)["all"] or "").split())
    return {code: (int(next(words)), int(next(words))) for code in words}


def _departures(table: Table) -> tuple[DepartureFacts, ...]:
    if table.moves:
        return ()
    columns = ("player", "player__username", "cause", "player__nickname", "player__is_bot")
    rows = table.departures.order_by("pk").values_list(*columns)
    return tuple(DepartureFacts(*row) for row in rows)


def _rematch(table: Table) -> Rematch | None:
    if table.rematch_id is None:
        return None
    live = Table.objects.live().filter(pk=table.rematch_id).first()
    if live is None or not live.terms.is_offer:
        return None
    facts = TableFacts.of(live)
    asked = [seat.player_id for seat in facts.seats if facts.awaits_answer_of(seat)]
    return Rematch(live.code, live.commitment, live.host_id, asked)


def _seat_facts(seat: Seat) -> SeatFacts:
    rating = seat.rating if seat.rating_after is None else seat.rating_after
    return SeatFacts(
        number=seat.number,
        username=seat.player.username if seat.player else "",
        player_id=seat.player_id,
        is_guest=seat.player is not None and seat.player.is_guest,
        is_closed=seat.player is not None and not seat.player.is_active,
        bot=str(seat.bot),
        is_one_of_many=seat.is_one_of_many,
        rating=None if rating is None else whole(rating),
        rating_change=seat.rating_change,
        is_unpaid=bool(seat.won and seat.rating_after and seat.rating_after == seat.rating),
        rated_games=seat.rated_games,
        has_moved=seat.has_moved,
        auto_play=seat.player is not None and seat.player.auto_play,
        accuracy=seat.accuracy,
        costliest=seat.costliest,
        confirmed=seat.confirmed,
        continued_round=seat.continued_round,
        away_since=_seconds(seat.away_since),
        stopped_waiting_at=_seconds(seat.stopped_waiting_at),
        forfeited=seat.forfeited_at is not None,
        won=seat.won,
        nickname=seat.player.nickname if seat.player else "",
        is_bot_account=seat.is_bot_account,
        wants_pause=seat.wants_pause,
        is_expected=seat.is_expected,
        ran_out_of_time=seat.ran_out_of_time,
    )


def _seconds(moment: datetime | None) -> float | None:
    return None if moment is None else moment.timestamp()
