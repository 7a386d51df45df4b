"""An event's other outputs: projector page, printed slips, log, spreadsheets, calendar, JSON."""

import secrets
from datetime import UTC, timedelta

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.pages.htmx import is_htmx
from clubs import spreadsheets
from clubs.models import Club, Event
from clubs.presenters import EventPage
from clubs.selectors import Scoreboard
from clubs.views.access import at_club, at_event, for_directors, link_to, private_club_page
from clubs.views.events import shared_part, stamp_of
from games.presenters import qr_code

USUAL_LENGTH = timedelta(hours=2)
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@require_safe
@never_cache
def projector(request: HttpRequest, code: str) -> HttpResponse:
    event, key = get_object_or_404(Event, code=code), request.GET.get("key", "")
    has_key = secrets.compare_digest(key.encode(errors="replace"), event.projector_key.encode())
    if not has_key and (closed := private_club_page(request, event.club)):
        return closed
    if is_htmx(request) and request.GET.get("seen") == stamp_of(event):
        return HttpResponse(status=204)
    ends_at = event.timer_ends_at
    context = {
        "event": event,
        "key": key if has_key else "",
        "stamp": stamp_of(event),
        "shared": shared_part("clubs/wall.html", EventPage(event)),
        "seconds_left": ends_at and max(0, round((ends_at - timezone.now()).total_seconds())),
    }
    return render(request, "clubs/projector.html", context)


@require_safe
@never_cache
@at_event
@for_directors
def slips(request: HttpRequest, event: Event) -> HttpResponse:
    page = EventPage(event)
    contests = [] if event.is_online else [row.match for row in page.current if row.match.second]
    links = [link_to(request, reverse("match_pad", args=[match.pad_code])) for match in contests]
    context = {
        "event": event,
        "page": page,
        "slips": list(zip(contests, links, map(qr_code, links), strict=True)),
    }
    return render(request, "clubs/slips.html", context)


@require_safe
@never_cache
@at_event
def changes(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "clubs/changes.html", {"event": event, "page": EventPage(event, None)})


@require_safe
@never_cache
@at_event
def as_json(request: HttpRequest, event: Event) -> JsonResponse:
    return JsonResponse(Scoreboard(event).as_mapping())


@require_safe
@never_cache
@at_event
def as_csv(request: HttpRequest, event: Event) -> HttpResponse:
    text = spreadsheets.as_csv(spreadsheets.standings_of(event))
    return _download(f"{event.code}-standings.csv", "text/csv; charset=utf-8", text)


@require_safe
@never_cache
@at_event
def as_xlsx(request: HttpRequest, event: Event) -> HttpResponse:
    book = spreadsheets.as_xlsx({_("Standings"): spreadsheets.standings_of(event)})
    return _download(f"{event.code}-standings.xlsx", XLSX, book)


@require_safe
@never_cache
@at_club
@for_directors
def club_results(request: HttpRequest, club: Club) -> HttpResponse:
    book = spreadsheets.as_xlsx(spreadsheets.results_of(club))
    return _download(f"{club.slug}-results.xlsx", XLSX, book)


@require_safe
@never_cache
@at_event
def as_calendar(request: HttpRequest, event: Event) -> HttpResponse:
    import icalendar  # noqa: PLC0415

    if event.starts_at is None:
        raise Http404
    entry, calendar = icalendar.Event(), icalendar.Calendar()
    link, start = link_to(request, event.get_absolute_url()), event.starts_at.astimezone(UTC)
    for name, value in {
        "uid": f"{event.code}@matador",
        "sequence": event.version,
        "dtstamp": timezone.now(),
        "dtstart": start,
        "dtend": start + USUAL_LENGTH,
        "summary": event.name,
        "description": f"{event.club.name}\n{link}",
        "url": link,
    }.items():
        entry.add(name, value)
    calendar.add("prodid", "-//Matador//Events//EN")
    calendar.add("version", "2.0")
    calendar.add_component(entry)
    return _download(f"{event.code}.ics", "text/calendar; charset=utf-8", calendar.to_ical())


def _download(name: str, content_type: str, content: str | bytes) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, content_type=content_type, headers=headers)
