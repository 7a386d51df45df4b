from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router

from accounts.models import User
from api.callers import account
from api.errors import DOCUMENTED
from api.routes.tables import PRESENT_FOR
from api.schemas import Listed, Player
from api.view import View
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


def _listed(player: User, tables: QuerySet[Table]) -> list[Listed]:
    def listed(state: TableState) -> Listed:
        view, host = View.of(state, player.pk), state.facts.seat_of(state.facts.host_id)
        return Listed(
            code=view.code,
            version=view.version,
            status=view.status,
            host=(host.username or None) if host else None,
            your_turn=bool(view.legal_moves),
            deadline=view.deadline,
        )

    return [listed(TableState.of(table)) for table in tables]
