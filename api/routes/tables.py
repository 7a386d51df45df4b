from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from ninja import Router

from accounts.models import User
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from api.callers import ANYONE, TOKEN_IS_OPTIONAL, account, bot_account, caller
from api.errors import DOCUMENTED, Refusal
from api.schemas import Listed, Move, NewTable, Salt
from api.view import View
from games import refusals as games
from games import services
from games.forms import NewTableForm
from games.selectors import TableState, table_state, tables_open_to_bots
from games.services import create_table, mark_at_table, note_shown
from realtime.presence import SITE, presence

A_VIEW = {200: View, **DOCUMENTED}
LONGEST_WAIT = timedelta(seconds=25)
PRESENT_FOR = LONGEST_WAIT + timedelta(seconds=15)

router = Router(tags=["tables"])


def seen_by(request: HttpRequest, code: str) -> tuple[TableState, int | None]:
    """A table's state, and the caller's player id or None."""
    player, state = caller(request), table_state(code)
    if player:
        mark_seen(state, player)
    return state, player.pk if player else None


def mark_seen(state: TableState, player: User) -> None:
    """Note that a player was shown a table. A bot that has a seat there counts as present too."""
    if player.is_bot:
        mark_at_table(state.facts, player.pk, lasts=PRESENT_FOR)
    note_shown(state.facts, player.pk, PRESENT_FOR)


def view_of(request: HttpRequest, code: str) -> View:
    return View.of(*seen_by(request, code))


@router.get("", response={200: list[Listed], **DOCUMENTED})
def open_tables(request: HttpRequest) -> list[Listed]:
    """Other players' public tables that have a seat free for a bot account."""
    player = account(request)
    tables = tables_open_to_bots(player, presence.members(SITE))
    return [Listed.of(TableState.of(table), player.pk) for table in tables]


@router.post("", response=A_VIEW)
def new_table(request: HttpRequest, body: NewTable = NewTable()) -> View:  # noqa: B008
    """Open a table, and take and confirm its first seat. It deals once it is full."""
    player = account(request)
    count_against_limit(request, "api_table", key=player.pk)
    options = body.options(NewTableForm)
    with transaction.atomic():
        table = create_table(host=player, options=options)
        levels = {seat.bot for seat in table.occupants if seat.bot}
        if table.rules != options.rules or levels - {options.level}:
            raise RefusedError(Refusal.SOLO_OPEN, table=table.code)
        services.sit(code=table.code, player=player, salt=body.salt)
        if table.terms.is_hosted:
            services.set_dealing(code=table.code, player_id=player.pk, when_full=True)
    return view_of(request, table.code)


@router.get("/{slug:code}", response=A_VIEW, auth=ANYONE, openapi_extra=TOKEN_IS_OPTIONAL)
def table(request: HttpRequest, code: str, after: int | None = None) -> View:
    """The table as the caller sees it. With `after`, waits up to 25 s for a later version."""
    return view_of(request, code)


@router.post("/{slug:code}/moves", response=A_VIEW)
def move(request: HttpRequest, code: str, body: Move) -> View:
    player = bot_account(request)
    services.play_move(code=code, player_id=player.pk, move=body.move, version=body.version)
    return view_of(request, code)


@router.post("/{slug:code}/sit", response=A_VIEW)
def sit(request: HttpRequest, code: str, body: Salt = Salt()) -> View:  # noqa: B008
    """Accept a challenge, take a free seat, or confirm your own."""
    services.sit(code=code, player=account(request), salt=body.salt)
    if table_state(code).facts.is_over:
        raise RefusedError(games.Refusal.GAME_OVER)
    return view_of(request, code)


@router.post("/{slug:code}/decline", response=A_VIEW)
def decline(request: HttpRequest, code: str) -> View:
    """Turn a challenge down, withdraw your own, or leave a table that has not dealt."""
    services.stand_up(code=code, player_id=account(request).pk)
    return view_of(request, code)


@router.post("/{slug:code}/resign", response=A_VIEW)
def resign(request: HttpRequest, code: str) -> View:
    services.resign(code=code, player_id=account(request).pk)
    return view_of(request, code)
