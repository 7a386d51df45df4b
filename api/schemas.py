"""The API's request and response schemas, except the table's view, which is in `api.view`."""

from datetime import datetime
from typing import Any, Self

from django import forms
from ninja import Field, Schema
from pydantic import ConfigDict

from accounts.models import User
from accounts.refusals import RefusedError, first_error_message
from api.view import Seat, View
from games import selectors
from games.bots import Level
from games.refusals import Refusal
from games.rules import Book, DrawRule, LeadRule, Scoring
from games.selectors import TableState
from games.services import TableOptions


class Salt(Schema):
    model_config = ConfigDict(extra="forbid")

    salt: str = Field(default="", description="Up to 64 hex digits: your share of the deal.")


class NewTable(Salt):
    """A table's options. A rule that is left out is the book's, and any other boolean is false."""

    book: Book | None = Field(default=None, description="Standard, if it is left out.")
    players: int | None = None
    teams: bool = False
    bots: int | None = None
    level: Level | None = None
    round_limit: int | None = Field(
        default=None,
        description="Null plays to the target. Left out, a challenge or a slow game is 3 rounds.",
    )
    target: int | None = None
    draw: DrawRule | None = None
    free_draw: bool | None = None
    crosswise: bool | None = None
    set: int | None = Field(default=None, description="The highest half: 6 or 9.")
    hand: int | None = Field(default=None, description="Tiles dealt to each seat: 3 to 7.")
    reserve: int | None = Field(default=None, description="Tiles that are never drawn: 0 or 2.")
    lead: LeadRule | None = None
    scoring: Scoring | None = None
    clock: int | None = Field(default=None, description="Seconds a turn, or 0 for no clock.")
    rated: bool = False
    public: bool = False

    def options(self, form_class: type[forms.Form]) -> TableOptions:
        form = form_class(self.model_dump(mode="json", exclude_unset=True), initial=None)
        for field, faults in form.errors.as_data().items():
            name = "options" if field == "__all__" else field
            raise RefusedError(Refusal.BAD_FIELD, field=name, why=first_error_message(faults[0]))
        options: TableOptions = form.cleaned_data["options"]
        return options


class Move(Schema):
    move: str = Field(examples=["L5-2"])
    version: int = Field(description="Of the view that it was chosen from.")


class Rating(Schema):
    rating: int
    games: int
    wins: int


class Rank(Rating):
    rank: int | None = Field(description="Null while it is provisional.")
    name: str
    bot: bool


class Leaderboard(Schema):
    pool: str
    total: int
    players: list[Rank]


class Player(Schema):
    name: str
    bot: bool
    guest: bool
    wins: int
    losses: int
    ratings: dict[str, Rating]

    @classmethod
    def of(cls, player: User) -> Self:
        form = selectors.win_loss_record(player)
        return cls(
            name=player.username,
            bot=player.is_bot,
            guest=player.is_guest,
            wins=form.wins,
            losses=form.losses,
            ratings={
                row.pool: Rating(rating=row.shown, games=row.games, wins=row.wins)
                for row in player.ratings.filter(games__gt=0)
            },
        )


class Listed(Schema):
    """A table in a list, with its terms."""

    code: str
    version: int
    status: str
    host: str | None
    your_turn: bool
    deadline: datetime | None
    rules: dict[str, Any]
    clock: int = Field(description="Seconds a turn, or 0 for no clock.")
    pool: str | None = Field(description="Where it is rated, if it is.")
    seats: list[Seat] = Field(description="The seats that are taken or kept.")

    @classmethod
    def of(cls, state: TableState, player_id: int) -> Self:
        view, host = View.of(state, player_id), state.facts.seat_of(state.facts.host_id)
        shared = {name: value for name, value in view if name in cls.model_fields}
        name = (host.username or None) if host else None
        return cls(**shared, host=name, your_turn=bool(view.legal_moves))


class Pending(Schema):
    challenges: list[Listed] = Field(description="Answer each with `sit` or `decline`.")
    turns: list[View] = Field(description="The tables that wait for your move.")

    @classmethod
    def of(cls, states: list[TableState], player_id: int) -> Self:
        asking = [s for s in states if (me := s.facts.seat_of(player_id)) and me.awaits_answer]
        views = (View.of(state, player_id) for state in states)
        return cls(
            challenges=[Listed.of(state, player_id) for state in asking],
            turns=[view for view in views if view.legal_moves],
        )
