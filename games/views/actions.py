"""Everything that can be posted to a table."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.login.guests import acting_player, current_player
from accounts.pages.htmx import is_htmx
from accounts.pages.limits import count_against_limit
from accounts.refusals import RefusedError
from accounts.words.text import strip_invisible
from games.after_login import log_in_then_resume
from games.bots import Level
from games.forms.table import (
    ChatForm,
    DealingForm,
    KeepSeatForm,
    MoveForm,
    RematchForm,
    SeatForm,
    ShowForm,
    cleaned,
)
from games.models import Table
from games.presenters.explanations import explained
from games.presenters.regions import frame, render_region, render_regions
from games.refusals import refusing_failed_writes
from games.selectors.slow_games import game_after
from games.services.analysis import hints
from games.services.play import chat, forfeits, pauses, turns
from games.services.players.guests import name_guest
from games.services.players.preferences import remember_duel
from games.services.seating import dealing, departures, hosting
from games.services.seating.rematch import options_of, press_rematch, rematch_table
from games.views.table import answer

Action = Callable[[HttpRequest, str], HttpResponse | None]
View = Callable[[HttpRequest, str], HttpResponse]


class PlainCommand(Protocol):
    def __call__(self, *, code: str, player_id: int | None) -> None: ...


def table_action(action: Action) -> View:
    """Make a POST view of `action`. If it returns None or is refused, respond with the table."""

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


def _simple_action(command: PlainCommand) -> View:
    return table_action(lambda request, code: command(code=code, player_id=_player_id(request)))


start = _simple_action(hosting.start_game)
stand_up = _simple_action(departures.stand_up)
leave_summary = _simple_action(turns.leave_summary)
come_back = _simple_action(forfeits.come_back)
stop_waiting = _simple_action(forfeits.stop_waiting)
hand_over = _simple_action(forfeits.hand_over)
pause = _simple_action(pauses.ask_for_pause)
play_on = _simple_action(pauses.play_on)
resign = _simple_action(forfeits.resign)


@table_action
def move(request: HttpRequest, code: str) -> HttpResponse | None:
    player = current_player(request)
    turns.play_move(
        code=code, player_id=player.pk if player else None, **cleaned(MoveForm, request.POST)
    )
    # Without JavaScript, redirect to the next slow game that waits. Scripts do that themselves.
    onward = player and not is_htmx(request) and game_after(code, player)
    return redirect(onward) if onward else None


@table_action
def show(request: HttpRequest, code: str) -> None:
    turns.uncover(code=code, player_id=_player_id(request), **cleaned(ShowForm, request.POST))


@table_action
def keep_seat(request: HttpRequest, code: str) -> None:
    player_id, name = (
        _player_id(request),
        strip_invisible(cleaned(KeepSeatForm, request.POST)["player"]),
    )
    count_against_limit(request, "challenge", key=player_id)
    hosting.keep_seat(code=code, player_id=player_id, name=name)


@table_action
def set_dealing(request: HttpRequest, code: str) -> None:
    hosting.set_dealing(
        code=code, player_id=_player_id(request), **cleaned(DealingForm, request.POST)
    )


@table_action
def sit(request: HttpRequest, code: str) -> HttpResponse | None:
    salt = request.POST.get("salt", "")
    if (by := request.GET.get("by")) and not request.user.is_authenticated:
        return log_in_then_resume(
            request, reverse("table", args=[code]), by=by, code=code, salt=salt
        )
    with acting_player(request) as player, transaction.atomic():
        if player.is_guest:
            with dealing.locked_for_dealing(code, player.pk):
                name_guest(code=code, guest=player, name=request.POST.get("name", "").strip())
        dealing.sit(code=code, player=player, salt=salt)
    return None


@table_action
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    count_against_limit(request, "challenge", key=_player_id(request))
    level = cleaned(RematchForm, request.POST)["level"]
    table = rematch_table(code=code, player_id=_player_id(request), level=level)
    if player := current_player(request):
        press_rematch(table, player, salt_follows="salt_follows" in request.POST)
        if level:
            remember_duel(player=player, options=options_of(table))
    return redirect(table)


@table_action
def hint(request: HttpRequest, code: str) -> HttpResponse:
    player_id = _player_id(request)
    count_against_limit(request, "hint", key=player_id)
    facts, view, analysis = hints.hint(code=code, player_id=player_id)
    best = explained(view, analysis, [seat.name for seat in facts.seats])[0]
    advice = _("Best move: %(move)s.") % {"move": best.title}
    advice += f" {best.detail}." if best.is_matador and best.detail else ""
    if is_htmx(request):
        context = {"advice": advice, "best": best, "view": view}
        return HttpResponse(frame(render_regions(["advice"], context)))
    messages.info(request, render_region("table/reason.html", {"said": advice, "shown": best}))
    return redirect("table", code)


@table_action
def say(request: HttpRequest, code: str) -> None:
    chat.say(code=code, player_id=_player_id(request), **cleaned(ChatForm, request.POST))


@table_action
def add_bot(request: HttpRequest, code: str) -> None:
    data = cleaned(SeatForm, request.GET.dict() | request.POST.dict())
    level = data["level"] or Level.CASUAL
    hosting.add_bot(code=code, player_id=_player_id(request), number=data["seat"], level=level)


@table_action
def clear_seat(request: HttpRequest, code: str) -> None:
    hosting.clear_seat(code=code, player_id=_player_id(request), **_seat(request))


@table_action
def move_seat_up(request: HttpRequest, code: str) -> None:
    hosting.move_seat_up(code=code, player_id=_player_id(request), **_seat(request))


def _seat(request: HttpRequest) -> dict[str, Any]:
    """The seat number that a button posts, and the table version from the button's URL."""
    data = cleaned(SeatForm, request.GET.dict() | request.POST.dict())
    return {"number": data["seat"], "version": data["version"]}
