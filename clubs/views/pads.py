"""The score pad's pages: for an event's match, and for a game at home, stored in the session."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.login.guests import current_player
from clubs.forms.pads import NewPadForm, RoundForm
from clubs.models import Match, Venue
from clubs.pad import Pad
from clubs.presenters.words import stage_name
from clubs.selectors.scoreboard import pad_of
from clubs.services.results import write_on_pad
from clubs.views.access import attempt, posted, status_of
from games.presenters import rule_tags, rules_query
from games.rules import Rules
from games.selectors import last_book
from games.services import remember_book

SESSION_KEY = "pad"


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def kitchen(request: HttpRequest) -> HttpResponse:
    kept = request.session.get(SESSION_KEY)
    if kept is None or "new" in request.GET:
        return _new_pad(request, kept)
    pad = Pad(kept["names"], Rules.from_mapping(kept["rules"]), kept["rounds"])

    def write(*, change: Callable[[Pad], Pad]) -> None:
        request.session[SESSION_KEY] = kept | {"rounds": change(pad).rounds}

    return _pad_page(request, pad, write)


def _new_pad(request: HttpRequest, kept: dict[str, Any] | None) -> HttpResponse:
    player = current_player(request)
    last: dict[str, Any] = {"book": last_book(player)}
    if kept:
        rules = Rules.from_mapping(kept["rules"])
        last = NewPadForm.initial_for(rules, last["book"] if player else None)
        last |= {f"name{number}": name for number, name in enumerate(kept["names"], 1)}
    form = NewPadForm(posted(request), initial=last)
    if form.is_valid():
        request.session[SESSION_KEY] = form.cleaned_data
        if player:
            remember_book(player, form.chosen_book)
        return redirect("pad")
    return render(
        request, "clubs/new_pad.html", {"form": form, "kept": kept}, status=status_of(form)
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def of_match(request: HttpRequest, code: str) -> HttpResponse:
    """A match's score pad. Anyone who has the link on its printed slip may write on it."""
    match = get_object_or_404(Match, event__venue=Venue.TILES, pad_code=code)
    if not match.is_contest:
        raise Http404
    return _pad_page(request, pad_of(match), partial(write_on_pad, match=match), match)


def _pad_page(
    request: HttpRequest, pad: Pad, write: Callable[..., None], match: Match | None = None
) -> HttpResponse:
    numbers = {str(number): number for number in range(1, len(pad.rounds) + 1)}
    correcting = numbers.get(request.POST.get("round") or request.GET.get("round", ""))
    form = RoundForm(pad, posted(request), correcting=correcting)
    if attempt(form, lambda **_data: write(change=form.apply)):
        return redirect(request.path)
    context = {
        "pad": pad,
        "correcting": correcting,
        "form": form,
        "match": match,
        "stage_name": match and stage_name(match.event, match.stage),
        "tags": rule_tags(pad.rules),
        "rules_query": rules_query(pad.rules),
    }
    return render(request, "clubs/pad.html", context, status=status_of(form))
