"""The ways to open a table."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.login.guests import acting_player, current_player
from accounts.refusals import RefusedError
from games.forms.duels import DuelForm
from games.forms.new_table import NewTableForm, unrated_if_needed
from games.models import Status
from games.rules import Book
from games.selectors.duels import last_book, offered_duel
from games.services.players.preferences import remember_book, remember_duel
from games.services.seating.tables import create_table, practice_table


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    initial = {"public": "public" in request.GET, "book": last_book(current_player(request))}
    form = NewTableForm(data, initial=initial)
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "games/new_table.html", {"form": form}, status=status)
    options = form.cleaned_data["options"]
    try:
        with acting_player(request) as host, unrated_if_needed(request, options, host) as options:
            table = create_table(host=host, options=options)
            if table.status == Status.PLAYING:
                messages.info(request, _("Finish this Solo game before you start another."))
            remember_duel(player=host, options=options)
            remember_book(host, form.chosen_book)
            return redirect(table)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return render(request, "games/new_table.html", {"form": form}, status=400)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    form = DuelForm(offered_duel(current_player(request), rated=False), request.POST)
    if not form.is_valid():
        messages.error(request, _("Those options are not on offer."))
        return redirect("home")
    try:
        with acting_player(request) as player:
            remember_duel(player=player, **form.cleaned_data)
            remember_book(player, Book.of(form.cleaned_data["options"].rules))
            return redirect(practice_table(player=player, **form.cleaned_data))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
