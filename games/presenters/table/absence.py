"""What a table's page says about absent players and requests for a pause."""

from dataclasses import dataclass

from games.policy.timing import AWAY_LIMIT, GONE_LIMIT
from games.selectors.facts import SeatFacts, TableFacts

AWAY_SECONDS = AWAY_LIMIT.total_seconds()


@dataclass(frozen=True, slots=True)
class Absence:
    facts: TableFacts
    me: SeatFacts | None
    """The viewer's seat, or None unless they are playing in a game that is under way."""
    now: float
    awaited: int | None
    """The number of the seat to move, if its player is offline and no clock will end the turn."""

    away_minutes = AWAY_LIMIT.seconds // 60
    gone_minutes = GONE_LIMIT.seconds // 60

    @property
    def redraw_key(self) -> object:
        if self.awaited is None and not any(
            s.away_since or s.wants_pause for s in self.facts.seats
        ):
            return self.me
        return self.me, self.awaited, self.gone, self.overdue, self.pause_askers

    @property
    def gone(self) -> SeatFacts | None:
        """The `awaited` seat, once the wait is long enough to hand it to a stand-in bot."""
        if self.awaited is None or self.now < self.facts.idle_since + GONE_LIMIT.total_seconds():
            return None
        return self.facts.seats[self.awaited]

    @property
    def pause_askers(self) -> list[SeatFacts]:
        return [seat for seat in self.facts.seats if seat.wants_pause and not seat.forfeited]

    @property
    def overdue(self) -> list[SeatFacts]:
        """The other players who have been away so long that the viewer may stop waiting."""
        return [
            seat
            for seat in (self.facts.seats if self.me else ())
            if seat.away_since and seat.away_since + AWAY_SECONDS <= self.now and seat != self.me
        ]

    @property
    def has_stopped_waiting(self) -> bool:
        chosen = self.me and self.me.stopped_waiting_at
        return all(chosen and chosen >= (s.away_since or 0) + AWAY_SECONDS for s in self.overdue)
