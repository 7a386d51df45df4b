"""The ways to open a table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.login.guests import acting_player, current_player
from accounts.models import User
from accounts.refusals import RefusedError
from games.forms.duels import DuelForm
from games.forms.new_table import NewTableForm, unrated_if_needed
from games.forms.one_device import OneDeviceForm
from games.models import Status, Table
from games.rules import Book
from games.selectors.duels import last_book, offered_duel
from games.services.players.preferences import remember_book, remember_duel
from games.services.seating.one_device import create_device_table
from games.services.seating.rematch import options_of
from games.services.seating.tables import TableOptions, bot_duel, create_table


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    initial = {"public": "public" in request.GET, "book": last_book(current_player(request))}
    is_one_device = "names" in (request.GET if data is None else data)
    form = (OneDeviceForm if is_one_device else NewTableForm)(data, initial=initial)
    if form.is_valid():
        try:
            with acting_player(request) as host:
                if is_one_device:
                    table = create_device_table(host=host, **form.cleaned_data)
                else:
                    table = _online_table(request, host, form.cleaned_data["options"])
                remember_book(host, form.chosen_book)
                return redirect(table)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    template = "games/one_device.html" if is_one_device else "games/new_table.html"
    return render(request, template, {"form": form}, status=400 if form.is_bound else 200)


def _online_table(request: HttpRequest, host: User, asked: TableOptions) -> Table:
    with unrated_if_needed(request, asked, host) as options:
        table = create_table(host=host, options=options)
        note_if_resumed(request, table, options)
        remember_duel(player=host, options=options)
        return table


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    """Play: start a duel against a bot, or go back to the one that is unfinished."""
    form = DuelForm(offered_duel(current_player(request)), request.POST)
    if not form.is_valid():
        messages.error(request, _("Those options are not on offer."))
        return redirect("home")
    asked = form.cleaned_data["options"]
    try:
        with (
            acting_player(request) as player,
            unrated_if_needed(request, asked, player) as options,
        ):
            table = bot_duel(player=player, options=options)
            note_if_resumed(request, table, options)
            remember_duel(player=player, options=options)
            remember_book(player, Book.of(options.rules))
            return redirect(table)
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")


def note_if_resumed(request: HttpRequest, table: Table, asked: TableOptions | None = None) -> None:
    """Say so if a request for a new game against a bot led to an earlier game instead."""
    is_under_way = table.status == Status.PLAYING
    if table.is_solo and (is_under_way or asked not in {None, options_of(table)}):
        messages.info(request, _("Finish this rated game before you start another against a bot."))
    elif is_under_way:
        messages.info(request, _("You had not finished this game, so it goes on."))
