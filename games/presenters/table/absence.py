"""Who has been away from a game for too long, as one of its players sees it."""

from dataclasses import dataclass

from games.policy.timing import AWAY_LIMIT, IDLE_LIMIT
from games.selectors.state import SeatFacts, TableFacts

AWAY_SECONDS = AWAY_LIMIT.total_seconds()


@dataclass(frozen=True, slots=True)
class Absence:
    facts: TableFacts
    me: SeatFacts | None
    """None unless the viewer plays in a game that is under way."""
    now: float

    away_minutes = AWAY_LIMIT.seconds // 60
    idle_days = IDLE_LIMIT.days

    @property
    def overdue(self) -> list[SeatFacts]:
        """The others who have been away for so long that the viewer need not wait."""
        return [
            seat
            for seat in (self.facts.seats if self.me else ())
            if seat.away_since and seat.away_since + AWAY_SECONDS <= self.now and seat != self.me
        ]

    @property
    def has_stopped_waiting(self) -> bool:
        chosen = self.me and self.me.stopped_waiting_at
        return all(chosen and chosen >= (s.away_since or 0) + AWAY_SECONDS for s in self.overdue)
