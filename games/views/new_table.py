"""The ways to open a table."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import seating_player
from accounts.refusals import RefusedError
from games.forms.new_table import NewTableForm
from games.models import Status
from games.services.seating.tables import create_table, practice_table, why_unrated


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "games/new_table.html", {"form": form}, status=status)
    options = form.cleaned_data["options"]
    try:
        with seating_player(request) as host:
            # Rated is ticked by default, so the choices that a player made on purpose come first.
            if options.rated and (reason := why_unrated(host=host, options=options)):
                line = _("This table is unrated. %(reason)s")
                messages.info(request, line % {"reason": reason.label})
                options = replace(options, rated=False)
            table = create_table(host=host, options=options)
            if table.status == Status.PLAYING:
                messages.info(request, _("Finish this Solo game before you start another."))
            return redirect(table)
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return render(request, "games/new_table.html", {"form": form}, status=400)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    try:
        with seating_player(request) as player:
            return redirect(practice_table(player=player))
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect("home")
