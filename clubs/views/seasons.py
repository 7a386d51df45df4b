"""Setting a club's seasons."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from clubs.forms.clubs import SeasonForm
from clubs.models import Club, Season
from clubs.services.seasons import delete_season, save_season
from clubs.views.access import at_club, attempt, for_directors, posted, status_of


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@at_club
@for_directors
def seasons(request: HttpRequest, club: Club, number: int | None = None) -> HttpResponse:
    """List the seasons, with a form for a new one or for the season with this `number`."""
    season = Season(club=club) if number is None else get_object_or_404(club.seasons, pk=number)
    stored = {name: getattr(season, name) for name in SeasonForm.base_fields}
    form = SeasonForm(posted(request), initial=stored)
    if season.pk and "delete" in request.POST:
        if attempt(forms.Form(request.POST), delete_season, season=season, director=request.user):
            return redirect("seasons", club.slug)
    elif attempt(form, save_season, season=season, director=request.user):
        return redirect(f"{club.get_absolute_url()}?season={season.key}#season")
    context = {"club": club, "season": season, "form": form, "seasons": club.seasons.all()}
    return render(request, "clubs/seasons.html", context, status=status_of(form))
