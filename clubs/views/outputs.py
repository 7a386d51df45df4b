"""An event's other pages: its projector, printed slips, and its lists at full length."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.pages.htmx import is_htmx
from accounts.pages.paging import page_of
from clubs.models import Event
from clubs.presenters.live import LiveEvent
from clubs.presenters.page import EventPage
from clubs.views.access import at_event, for_directors
from clubs.views.event_page import frame_response
from games.presenters import link_to, qr_code

STANDINGS_A_PAGE = 128
CHANGES_A_PAGE = 200


@require_safe
@never_cache
def projector(request: HttpRequest, code: str) -> HttpResponse:
    live, key = LiveEvent(get_object_or_404(Event, code=code)), request.GET.get("key", "")
    parts = live.projector_parts(request.user.pk, key=key)
    if is_htmx(request):
        return frame_response(request, live, parts)
    if "main" in parts:
        return render(request, "clubs/replaced.html" if key else "clubs/private.html", status=403)
    context = {"event": live.event, "live": live, "key": key, "now": timezone.now()}
    return render(request, "clubs/projector.html", context | live.draw(parts))


@require_safe
@never_cache
@at_event
@for_directors
def slips(request: HttpRequest, event: Event) -> HttpResponse:
    page = EventPage(event)
    contests = [] if event.is_online else [row for row in page.current if not row.match.has_result]
    links = [link_to(request, reverse("match_pad", args=[row.match.pad_code])) for row in contests]
    context = {
        "event": event,
        "shown": page,
        "slips": list(zip(contests, links, map(qr_code, links), strict=True)),
    }
    return render(request, "clubs/slips.html", context)


def asked_stage(request: HttpRequest, event: Event) -> int:
    asked = (n for n in range(1, event.paired) if str(n) == request.GET.get("stage"))
    return next(asked, event.paired)


@require_safe
@never_cache
@at_event
def matches(request: HttpRequest, event: Event) -> HttpResponse:
    shown, stage = EventPage(event), asked_stage(request, event)
    context = {"event": event, "shown": shown, "stage": stage, "rows": shown.rows(stage)}
    return render(request, "clubs/matches.html", context)


@require_safe
@never_cache
@at_event
def standings(request: HttpRequest, event: Event) -> HttpResponse:
    shown = EventPage(event)
    page = page_of(request, shown.standings, STANDINGS_A_PAGE)
    context = {"event": event, "shown": shown, "page": page}
    return render(request, "clubs/all_standings.html", context)


@require_safe
@never_cache
@at_event
def changes(request: HttpRequest, event: Event) -> HttpResponse:
    page = page_of(
        request, event.changes.select_related("director").order_by("-pk"), CHANGES_A_PAGE
    )
    context = {"event": event, "page": page, "lines": EventPage(event).log(page)}
    return render(request, "clubs/changes.html", context)
