"""A table as JSON. Every tile in it comes from a SeatView, so hidden tiles cannot leak."""

from datetime import UTC, datetime
from typing import Any, Self

from ninja import Field, Schema

from games.rules import End, SeatView
from games.selectors import SeatFacts, TableState
from games.services import plays_itself


class Seat(Schema):
    number: int
    name: str | None = Field(
        description="Null for one of the site's bots. On one device, it is not an account's name."
    )
    bot: bool
    level: str | None = Field(description="Of the site's bot that plays the seat, if one does.")
    rating: int | None
    confirmed: bool
    forfeited: bool

    @classmethod
    def of(cls, seat: SeatFacts) -> Self:
        return cls(
            number=seat.number,
            name=seat.username or seat.given_name or None,
            bot=seat.is_bot_account or not (seat.username or seat.given_name),
            level=seat.bot or None,
            rating=seat.rating,
            confirmed=seat.confirmed,
            forfeited=seat.forfeited,
        )


class Turn(Schema):
    seat: int
    move: str


class OpenEnd(Schema):
    shows: list[int]
    needs: list[int] = Field(description="Empty if only a matador fits.")


class Round(Schema):
    ended: str
    hands: list[list[str]]
    points: list[int]
    reserve: list[str] = Field(description="The tiles that could not be drawn, if any.")


class View(Schema):
    """A table as the caller may see it. Before the deal, the fields from `round` on are empty."""

    code: str
    version: int
    status: str = Field(description="waiting, playing, finished or aborted")
    outcome: str | None
    winner: int | None = Field(description="A side.")
    paused: bool
    pool: str | None = Field(description="Where it is rated, if it is.")
    clock: int
    deadline: datetime | None
    rules: dict[str, Any]
    commitment: str
    seats: list[Seat]
    seat: int | None = Field(description="The caller's, or null for a spectator.")

    round: int = 0
    turn: int | None = None
    hand: list[str] = Field([])
    legal_moves: list[str] = Field([], description="Empty unless the game waits for your choice.")
    history: list[Turn] = Field([], description="This round's moves.")
    ends: dict[str, OpenEnd] = Field({}, description="By L and R, once the round is opened.")
    hand_sizes: list[int] = Field([])
    boneyard_size: int = Field(0, description="Counting any reserve.")
    scores: list[int] = Field([], description="By side.")
    results: list[Round] = Field([], description="The rounds that have ended.")

    @classmethod
    def of(cls, state: TableState, player_id: int | None) -> Self:
        facts, view = state.facts, state.view_for(player_id)
        me = facts.seat_of(player_id)
        may_move = me is not None and facts.is_under_way and not facts.is_paused
        chooses = bool(may_move and me and view and not plays_itself(view, auto_play=me.auto_play))
        return cls(
            code=facts.code,
            version=facts.version,
            status=facts.status,
            outcome=facts.outcome or None,
            winner=facts.winner,
            paused=facts.is_paused,
            pool=facts.pool or None,
            clock=facts.clock,
            deadline=datetime.fromtimestamp(facts.deadline, UTC) if facts.deadline else None,
            rules=facts.rules.as_mapping(),
            commitment=facts.commitment,
            seats=[Seat.of(seat) for seat in facts.seats],
            seat=me.number if me else None,
            **_round_fields(view, chooses=chooses) if view else {},
        )


def _round_fields(view: SeatView, *, chooses: bool) -> dict[str, Any]:
    train = view.train
    return {
        "round": view.round_number,
        "turn": view.turn,
        "hand": list(map(str, view.hand)),
        "legal_moves": list(map(str, view.legal_moves)) if chooses else [],
        "history": [{"seat": seat, "move": str(move)} for seat, move in view.history],
        "ends": {
            str(end): {"shows": train.shows(end), "needs": train.needs(end)}
            for end in (End if train.opening else ())
        },
        "hand_sizes": view.hand_sizes,
        "boneyard_size": view.boneyard_size,
        "scores": view.scores,
        "results": [
            {
                "ended": result.ended.value,
                "hands": [list(map(str, hand)) for hand in result.hands],
                "points": result.points,
                "reserve": list(map(str, result.reserve)),
            }
            for result in view.results
        ],
    }
