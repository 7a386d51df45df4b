"""A table at one version, as plain values that can travel in an event."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple

from accounts.models.users import shown_name
from games.models import Author, Table, Transcript
from games.rules import RoundResult, Rules, SeatView, Train, Turn
from games.selectors.facts import SeatFacts, TableFacts

_RULES = TableFacts._fields.index("rules")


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


class MissedMoves(NamedTuple):
    """The latest moves of one round. `turns` pairs each with whether a stand-in chose it."""

    round_number: int
    turns: list[tuple[Turn, bool]]
    result: RoundResult | None
    train: Train


@dataclass(frozen=True, eq=False)
class TableState:
    """A table at one version. It holds the deal's secret, so read hands only through `view_for`."""

    facts: TableFacts
    _transcript: Transcript
    departures: tuple[DepartureFacts, ...] = ()
    """Who left the waiting room, oldest first. Empty once the game is dealt."""
    rematch: Rematch | None = None

    @classmethod
    def of(cls, table: Table) -> "TableState":
        return cls(TableFacts.of(table), table.transcript, _departures(table), _rematch(table))

    def after_move(self, table: Table) -> "TableState":
        """The table's next state, when only its moves and its times have changed."""
        deadline = table.deadline.timestamp() if table.deadline else None
        since = table.idle_since.timestamp()
        facts = self.facts._replace(version=table.version, deadline=deadline, idle_since=since)
        return TableState(facts, table.transcript)

    @property
    def stand_in_moves(self) -> frozenset[int]:
        return self._transcript.stand_in_moves(len(self._transcript.game.rounds))

    def view_for(self, player_id: int | None) -> SeatView | None:
        """The game as this player may see it, or None before the first deal."""
        if not self._transcript.text:
            return None
        seat = self.facts.seat_of(player_id)
        # A player who forfeited sees what a spectator sees, since the stand-in has their hand.
        plays = seat is not None and not seat.forfeited and not self.facts.is_covered
        return SeatView.of(self._transcript.game, seat.number if seat and plays else None)

    @property
    def awaits_a_person(self) -> bool:
        """Whether the game waits for a person to choose a move.

        This tells nothing new about their hand: a forced move would be seen to play itself.
        """
        game = self._transcript.game
        if not self.facts.is_under_way or game.round.ended or self.facts.seats[game.round.turn].bot:
            return False
        return not SeatView.to_act(game).plays_itself

    def since_last_move(self, seat: int) -> list[MissedMoves]:
        """The moves made since the seat's player last chose one, grouped by round, oldest first."""
        found = []
        for number, round_ in reversed(list(enumerate(self._transcript.game.rounds, start=1))):
            made = list(zip(round_.history, self._transcript.authors(number), strict=True))
            own = [
                n for n, (turn, by) in enumerate(made, 1) if (turn.seat, by) == (seat, Author.SEAT)
            ]
            turns = [(turn, by == Author.STAND_IN) for turn, by in made[max(own, default=0) :]]
            found.append(MissedMoves(number, turns, round_.result, round_.train))
            if own:
                break
        return found[::-1]

    def packed(self) -> list[Any]:
        """The state as plain values, for another process. They include the deal's secret."""
        transcript, facts = self._transcript, list[Any](self.facts)
        facts[_RULES] = transcript.rules.as_mapping()
        stored = [transcript.last_secret, transcript.salt, transcript.text]
        return [facts, self.departures, self.rematch, *stored]

    @classmethod
    def unpacked(cls, packed: list[Any]) -> "TableState":
        values, departures, rematch, *stored = packed
        plain, rules = TableFacts(*values), Rules.from_mapping(values[_RULES])
        facts = plain._replace(rules=rules, seats=tuple(SeatFacts(*seat) for seat in plain.seats))
        left = tuple(DepartureFacts(*departure) for departure in departures)
        return cls(facts, Transcript(rules, *stored), left, rematch and Rematch(*rematch))

    def copy_move_to(self, table: Table) -> None:
        """Bring a table up to this state, if it lacks only what one move or Continue changed."""
        facts, table.transcript = self.facts, self._transcript
        table.version, table.deadline = facts.version, _moment(facts.deadline)
        table.idle_since = datetime.fromtimestamp(facts.idle_since, UTC)
        for seat, now in zip(table.occupants, facts.seats, strict=True):
            seat.has_moved, seat.continued_round = now.has_moved, now.continued_round
            seat.away_since = _moment(now.away_since)


def _moment(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


def table_state(code: str) -> TableState:
    """A table's state as it is stored. Raises Table.DoesNotExist."""
    return TableState.of(Table.objects.get(code=code))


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
    asked = [seat.player_id for seat in live.unanswered_seats]
    return Rematch(live.code, live.commitment, live.host_id, asked)


class Progress(NamedTuple):
    table: tuple[int, float]
    """The same as `TableFacts.progress`."""
    chat: int


def stored_progress(codes: Collection[str]) -> dict[str, Progress]:
    columns = ("code", "version", "deadline", "chat_version")
    return {
        code: Progress((version, deadline.timestamp() if deadline else 0), chat)
        for code, version, deadline, chat in Table.objects.filter(code__in=codes).values_list(
            *columns
        )
    }
