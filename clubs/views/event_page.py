"""An event's page. Its socket keeps it up to date."""

from urllib.parse import quote

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.pages.htmx import is_htmx
from accounts.refusals import RefusedError
from clubs.models import Event
from clubs.presenters.live import SCORES_EVERY_SECONDS, LiveEvent, Part, part
from clubs.views.access import at_event
from games.presenters import frame, link_to, rules_query

ACCEPTED = "accepted_form"


@require_safe
@never_cache
@at_event
def event(request: HttpRequest, found: Event) -> HttpResponse:
    live = LiveEvent(found)
    if is_htmx(request):
        parts = live.page_parts(request.user.pk, site=link_to(request))
        return frame_response(request, live, parts)
    return event_page(request, live)


def frame_response(request: HttpRequest, live: LiveEvent, parts: dict[str, Part]) -> HttpResponse:
    """The answer to a page that asks for its regions, as it does while its socket is down."""
    return HttpResponse("" if request.GET.get("seen") == live.stamp else frame(live.draw(parts)))


def event_page(
    request: HttpRequest, live: LiveEvent, refusal: str = "", *, at: int | None = None
) -> HttpResponse:
    """The whole page. A `refusal` is shown at the top, or in the form of the match it is `at`."""
    context = {
        "event": live.event,
        "live": live,
        "shown": live.page,
        "own": live.own_entry(request.user.pk),
        "site": link_to(request) if live.is_director(request.user.pk) else "",
        "progress": _progress(live),
        "rules_query": rules_query(live.event.rules),
        "refusal": refusal,
        "refused_match": at,
        "accepted": request.session.pop(ACCEPTED, ""),
        "typed": request.POST,
    }
    return render(request, "clubs/event.html", context, status=400 if refusal else 200)


def _progress(live: LiveEvent) -> SafeString:
    """The region that every viewer shares. It is cached, since players all arrive at once."""
    shared = part("progress")
    key = f"progress:{live.event.code}:{shared.language}:{shared.zone}"
    drawn_at, html = cache.get(key, (None, ""))
    if drawn_at != live.stamp:
        html = live.draw({"progress": shared})["progress"]
        cache.set(key, (live.stamp, html), SCORES_EVERY_SECONDS)
    return SafeString(html)


def refused(request: HttpRequest, found: Event, refusal: RefusedError) -> HttpResponse:
    return event_page(request, LiveEvent(found), str(refusal))


def back_to_event(request: HttpRequest, found: Event) -> HttpResponse:
    """Redirect to the event, noting which form was accepted so that the page clears its draft.

    A new result that was typed in the list of all tables leads back to that list.
    """
    request.session[ACCEPTED] = request.path
    if "listed" in request.POST:
        query, fragment = request.GET.dict(), f"table-{request.POST.get('match')}"
        return redirect(
            reverse("correct", args=[found.code], query=query, fragment=quote(fragment))
        )
    return redirect(found.get_absolute_url() + "#desk" * ("desk" in request.POST))
