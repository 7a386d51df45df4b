"""Everything that can be posted to a table."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import current_player, seating_player
from accounts.limits import count_against_limit
from accounts.refusals import RefusedError
from games.bots import Level
from games.forms.table import ChatForm, MoveForm, SeatForm, cleaned
from games.models import Table
from games.presenters.regions import frame, notice
from games.presenters.words import move_name
from games.refusals import refusing_failed_writes
from games.services.analysis import hints
from games.services.play import chat, forfeits, turns
from games.services.seating import dealing, departures, hosting
from games.services.seating.rematch import rematch_table
from games.views.htmx import wants_frame
from games.views.table import answer

Action = Callable[[HttpRequest, str], HttpResponse | None]
View = Callable[[HttpRequest, str], HttpResponse]


class PlainCommand(Protocol):
    def __call__(self, *, code: str, player_id: int | None) -> None: ...


def table_action(action: Action) -> View:
    """A view that answers with the table and any refusal, unless the action has a response."""

    @require_POST
    @wraps(action)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            with refusing_failed_writes(code):
                response = action(request, code)
        except Table.DoesNotExist as error:
            raise Http404 from error
        except RefusedError as refusal:
            return answer(request, code, str(refusal))
        return response or answer(request, code)

    return view


def _player_id(request: HttpRequest) -> int | None:
    player = current_player(request)
    return player.pk if player else None


def _plain(command: PlainCommand) -> View:
    return table_action(lambda request, code: command(code=code, player_id=_player_id(request)))


start = _plain(hosting.start_game)
stand_up = _plain(departures.stand_up)
leave_summary = _plain(turns.leave_summary)
come_back = _plain(forfeits.come_back)
stop_waiting = _plain(forfeits.stop_waiting)
resign = _plain(forfeits.resign)


@table_action
def move(request: HttpRequest, code: str) -> None:
    turns.play_move(code=code, player_id=_player_id(request), **cleaned(MoveForm, request.POST))


@table_action
def sit(request: HttpRequest, code: str) -> None:
    with seating_player(request) as player:
        dealing.sit(code=code, player=player, salt=request.POST.get("salt", ""))


@table_action
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    return redirect(rematch_table(code=code, player_id=_player_id(request)))


@table_action
def hint(request: HttpRequest, code: str) -> HttpResponse:
    player_id = _player_id(request)
    count_against_limit(request, "hint", key=player_id)
    view, advised = hints.hint(code=code, player_id=player_id)
    advice = _("Master would choose %(move)s.") % {"move": move_name(view.train, advised)}
    if wants_frame(request):
        return HttpResponse(frame(notice(advice, move=str(advised))))
    messages.info(request, advice)
    return redirect("table", code)


@table_action
def say(request: HttpRequest, code: str) -> None:
    chat.say(code=code, player_id=_player_id(request), **cleaned(ChatForm, request.POST))


@table_action
def add_bot(request: HttpRequest, code: str) -> None:
    data = cleaned(SeatForm, request.POST)
    level = data["level"] or Level.CASUAL
    hosting.add_bot(code=code, player_id=_player_id(request), number=data["seat"], level=level)


@table_action
def clear_seat(request: HttpRequest, code: str) -> None:
    hosting.clear_seat(code=code, player_id=_player_id(request), **_seat(request))


@table_action
def move_seat_up(request: HttpRequest, code: str) -> None:
    hosting.move_seat_up(code=code, player_id=_player_id(request), **_seat(request))


def _seat(request: HttpRequest) -> dict[str, Any]:
    """The seat that a button names, and the version that it carries in its address."""
    data = cleaned(SeatForm, request.GET.dict() | request.POST.dict())
    return {"number": data["seat"], "version": data["version"]}
