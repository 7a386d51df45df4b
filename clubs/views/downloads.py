"""Results as files: an event's standings, a season's table, and all that a club holds."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs import exports
from clubs.models import Club, Event
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seasons import Seasons
from clubs.spreadsheets import as_csv, as_xlsx
from clubs.views.access import at_club, at_event, download, for_directors
from games.presenters import link_to

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
@never_cache
@at_event
def event_json(request: HttpRequest, event: Event) -> JsonResponse:
    return JsonResponse(Scoreboard(event).as_mapping())


@require_safe
@never_cache
@at_event
def event_csv(request: HttpRequest, event: Event) -> HttpResponse:
    return download(f"{event.code}-standings.csv", CSV, as_csv(exports.standings_of(event)))


@require_safe
@never_cache
@at_event
def event_xlsx(request: HttpRequest, event: Event) -> HttpResponse:
    book = as_xlsx({_("Standings"): exports.standings_of(event)})
    return download(f"{event.code}-standings.xlsx", XLSX, book)


@require_safe
@never_cache
@at_club
def season_csv(request: HttpRequest, club: Club) -> HttpResponse:
    table = Seasons(club).table(request.GET.get("season"))
    name = f"{club.slug}-{table.season.first_day.year}.csv"
    return download(name, CSV, as_csv(exports.season_of(table)))


@require_safe
@never_cache
@at_club
def season_xlsx(request: HttpRequest, club: Club) -> HttpResponse:
    table = Seasons(club).table(request.GET.get("season"))
    nights = exports.nights_of(table, site=link_to(request))
    book = as_xlsx({_("Season"): exports.season_of(table), _("Nights"): nights})
    return download(f"{club.slug}-{table.season.first_day.year}.xlsx", XLSX, book)


@require_safe
@never_cache
@at_club
@for_directors
def everything(request: HttpRequest, club: Club) -> HttpResponse:
    book = as_xlsx(exports.everything_in(club, site=link_to(request)))
    return download(f"{club.slug}-results.xlsx", XLSX, book)
