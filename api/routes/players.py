import re
from datetime import UTC, datetime
from typing import Annotated

from django.db import transaction
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Query, Router, Schema
from pydantic import field_validator

from accounts.models import User
from accounts.pages.limits import count_against_limit
from accounts.pages.streams import Stream
from api.callers import ANYONE, TOKEN_IS_OPTIONAL, account
from api.errors import DOCUMENTED
from api.routes.tables import A_VIEW, view_of
from api.schemas import Leaderboard, NewTable, Player, Rank
from api.view import View
from games import selectors, services
from games.forms import ChallengeForm
from games.policy import Pool
from games.selectors import PAGE_SIZE, finished_records
from realtime.presence import SITE, presence

LINES = "application/x-ndjson"
LONGEST_TIME = 64

router = Router(tags=["players"])


class Since(Schema):
    since: datetime | None = Field(
        None,
        description="Only games that ended then or later. In UTC, unless it names an offset.",
        ge=datetime(1970, 1, 1, tzinfo=UTC),
        le=datetime(9000, 1, 1, tzinfo=UTC),
    )

    @field_validator("since", mode="before")
    @classmethod
    def _parse_time(cls, text: str) -> datetime:
        """Parse an ISO time. The + of an offset becomes a space if pasted into a URL unescaped."""
        if len(text) > LONGEST_TIME:
            raise ValueError("That is too long to be a time.")
        return datetime.fromisoformat(re.sub(r"(?<=:\d\d) (?=\d\d:\d\d$)", "+", text))


@router.get(
    "/leaderboards/{pool}",
    response={200: Leaderboard, **DOCUMENTED},
    auth=ANYONE,
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def leaderboard(
    request: HttpRequest, pool: str, page: Annotated[int, Field(ge=1, le=10**6)] = 1
) -> Leaderboard:
    """A leaderboard, fifty players to a page. `pool` is duel, ffa, teams, solo or engines."""
    if pool not in list(Pool):
        raise Http404
    board = selectors.Leaderboard(pool)
    ranks = [
        Rank(
            rank=rank,
            name=row.player.username,
            bot=row.player.is_bot,
            rating=row.shown,
            games=row.games,
            wins=row.wins,
        )
        for row, rank in board[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    ]
    return Leaderboard(pool=pool, total=len(board), players=ranks)


@router.get("/bots", response={200: list[Player], **DOCUMENTED})
def bots(request: HttpRequest) -> list[Player]:
    """Up to fifty other bot accounts that are online, picked at random if there are more."""
    return list(map(Player.of, selectors.online_bots(account(request), presence.members(SITE))))


@router.get(
    "/players/{name}",
    response={200: Player, **DOCUMENTED},
    auth=ANYONE,
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def player(request: HttpRequest, name: str) -> Player:
    return Player.of(get_object_or_404(User.objects.named(name)))


@router.get(
    "/players/{name}/games",
    response={200: None, **DOCUMENTED},
    auth=ANYONE,
    openapi_extra=TOKEN_IS_OPTIONAL | {"responses": {200: {"content": {LINES: {}}}}},
)
def games(request: HttpRequest, name: str, query: Query[Since]) -> Stream:
    """The records of a player's finished games, one on each line, in the order that they ended."""
    found, since = get_object_or_404(User.objects.named(name)), query.since
    count_against_limit(request, "api_records")
    since = since and since.replace(tzinfo=since.tzinfo or UTC)
    return Stream(finished_records(found, since=since), content_type=LINES)


@router.post("/players/{name}/challenge", response=A_VIEW)
def challenge(request: HttpRequest, name: str, body: NewTable = NewTable()) -> View:  # noqa: B008
    """Keep a seat for a player at a new table, which deals when they accept."""
    maker, opponent = account(request), get_object_or_404(User.objects.named(name))
    count_against_limit(request, "challenge", key=maker.pk)
    options = body.options(ChallengeForm)
    with transaction.atomic():
        table = services.challenge(maker=maker, opponent=opponent, options=options)
        services.sit(code=table.code, player=maker, salt=body.salt)
    return view_of(request, table.code)
