"""Public information about a table and its seats, as plain values. It includes no tiles."""

from datetime import datetime
from typing import NamedTuple

from accounts.models.users import shown_name
from games.models import Seat, Status, Table
from games.models.labels import bot_name
from games.models.terms import TERMS, Terms
from games.policy.elo import whole
from games.policy.timing import TimeControl
from games.rules import Rules


class SeatFacts(NamedTuple):
    """Public information about a seat. Nothing is translated yet, as viewers' languages differ."""

    number: int
    username: str
    player_id: int | None = None
    is_guest: bool = False
    is_closed: bool = False
    bot: str = ""
    """The level of the built-in bot in this seat. It may be standing in for a player who left."""
    name_shows_seat: bool = False
    rating: int | None = None
    rating_change: int | None = None
    gained_no_rating: bool = False
    """Whether the seat won but gained no rating, as after too many forfeits by the same players."""
    rated_games: int = 0
    forfeited: bool = False
    won: bool | None = None
    nickname: str = ""
    is_bot_account: bool = False
    given_name: str = ""
    own_face: str = ""
    """The face of the seat's account or guest, if it has one."""
    # The fields from here on change during play, so `TableFacts.occupants_key` leaves them out.
    has_moved: bool = False
    auto_play: bool = False
    accuracy: int | None = None
    costliest: int | None = None
    confirmed: bool = False
    awaits_answer: bool = False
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
        return self.given_name or bot_name(self.bot, self.number if self.name_shows_seat else None)

    @property
    def face(self) -> str:
        """The id of the seat's face. A person with no account has a plain one."""
        return self.own_face or self.bot or f"seat-{self.number}"


_FIRST_CHANGING_FIELD = SeatFacts._fields.index("has_moved")


class TableFacts(NamedTuple):
    """Public information about a table, without any tiles. Times are Unix seconds."""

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
    uncovered: int | None
    is_paused: bool
    seats: tuple[SeatFacts, ...]

    @property
    def occupants_key(self) -> list[tuple[object, ...]]:
        """Who is in each seat, without the fields that change during play. Used to spot changes."""
        return [seat[:_FIRST_CHANGING_FIELD] for seat in self.seats]

    @property
    def progress(self) -> tuple[int, float]:
        """A value that grows with each state. Downtime moves the deadline but keeps the version."""
        return self.version, self.deadline or 0

    @property
    def terms(self) -> Terms:
        return TERMS[self.origin]

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.clock)

    @property
    def is_waiting(self) -> bool:
        return self.status == Status.WAITING

    @property
    def is_under_way(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def clock_is_about_to_start(self) -> bool:
        return self.time_control.is_live_clock and (self.is_waiting or self.is_paused)

    @property
    def is_over(self) -> bool:
        return bool(self.outcome)

    @property
    def is_covered(self) -> bool:
        """Whether the table is on one device, and no hand is to be shown on it."""
        return self.uncovered is None and self.terms.is_one_device

    @property
    def is_full(self) -> bool:
        return len(self.seats) == self.rules.players

    @property
    def allows_hints(self) -> bool:
        return not self.pool and sum(seat.player_id is not None for seat in self.seats) == 1

    @property
    def is_ready(self) -> bool:
        return self.is_full and not any(seat.awaits_answer for seat in self.seats)

    def seat_of(self, player_id: int | None) -> SeatFacts | None:
        """The same seat as `Table.seat_of` gives."""
        if player_id is None:
            return None
        if player_id == self.host_id and self.terms.is_one_device:
            return self.seats[self.uncovered or 0]
        for seat in self.seats:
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
            uncovered=table.uncovered,
            idle_since=table.idle_since.timestamp(),
            is_paused=table.is_paused,
            is_annulled=table.annulled_at is not None,
            seats=tuple(_seat_facts(seat) for seat in table.occupants),
        )


def _seat_facts(seat: Seat) -> SeatFacts:
    player, rating = seat.player, seat.rating if seat.rating_after is None else seat.rating_after
    return SeatFacts(
        number=seat.number,
        username=player.username if player else "",
        player_id=seat.player_id,
        is_guest=player is not None and player.is_guest,
        is_closed=player is not None and not player.is_active,
        bot=str(seat.bot),
        name_shows_seat=seat.name_shows_seat,
        rating=None if rating is None else whole(rating),
        rating_change=seat.rating_change,
        gained_no_rating=bool(seat.won and seat.rating_after and seat.rating_after == seat.rating),
        rated_games=seat.rated_games,
        has_moved=seat.has_moved,
        auto_play=player is not None and player.auto_play,
        accuracy=seat.accuracy,
        costliest=seat.costliest,
        confirmed=seat.confirmed,
        awaits_answer=seat.awaits_answer,
        continued_round=seat.continued_round,
        away_since=_seconds(seat.away_since),
        stopped_waiting_at=_seconds(seat.stopped_waiting_at),
        forfeited=seat.forfeited_at is not None,
        won=seat.won,
        nickname=player.nickname if player else "",
        is_bot_account=player is not None and player.is_bot,
        given_name=seat.given_name,
        own_face=player.shown_face if player else "",
        wants_pause=seat.wants_pause,
        is_expected=seat.is_expected,
        ran_out_of_time=seat.ran_out_of_time,
    )


def _seconds(moment: datetime | None) -> float | None:
    return None if moment is None else moment.timestamp()
