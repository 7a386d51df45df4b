from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router

from accounts.models import User
from api.callers import account, bot_account
from api.errors import DOCUMENTED
from api.routes.tables import PRESENT_FOR, mark_seen
from api.schemas import Listed, Pending, Player
from games.models import Table
from games.selectors import TableState, unfinished_tables
from games.services import become_bot
from realtime.presence import PAGE, SITE, presence

router = Router(tags=["me"])


@router.get("", response={200: Player, **DOCUMENTED})
def me(request: HttpRequest) -> Player:
    return Player.of(account(request))


@router.post("/bot", response={200: Player, **DOCUMENTED})
def bot(request: HttpRequest) -> Player:
    """Make this a bot account, permanently. Only an account with no games can do so."""
    become_bot(player=(player := account(request)))
    return Player.of(player)


@router.get("/games", response={200: list[Listed], **DOCUMENTED})
def games(request: HttpRequest) -> list[Listed]:
    """Your unfinished tables, apart from the challenges that you have yet to answer."""
    player = account(request)
    asked = player.seats.filter(awaits_answer=True).values("table")
    return _listed(player, unfinished_tables(player).exclude(pk__in=asked))


@router.get("/challenges", response={200: list[Listed], **DOCUMENTED})
def challenges(request: HttpRequest) -> list[Listed]:
    """The challenges, rematches and kept seats that wait for your answer."""
    player = account(request)
    if player.is_bot:
        presence.enter(SITE, str(player.pk), PAGE, PRESENT_FOR)
    asked = player.seats.filter(awaits_answer=True).values("table")
    return _listed(player, unfinished_tables(player).filter(pk__in=asked))


@router.get("/pending", response={200: Pending, **DOCUMENTED})
def pending(request: HttpRequest) -> Pending:
    """All that waits for a bot account's answer. While nothing does, this waits up to 25 s."""
    player = bot_account(request)
    return Pending.of(tables_of_bot(player), player.pk)


def tables_of_bot(player: User) -> list[TableState]:
    """A bot's unfinished tables. It counts as being online, and at each of them."""
    presence.enter(SITE, str(player.pk), PAGE, PRESENT_FOR)
    states = list(map(TableState.of, unfinished_tables(player)))
    for state in states:
        mark_seen(state, player)
    return states


def _listed(player: User, tables: QuerySet[Table]) -> list[Listed]:
    return [Listed.of(TableState.of(table), player.pk) for table in tables]
