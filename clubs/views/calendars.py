"""Calendar files: one for an event, and a feed of all a club's events."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, timedelta

from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.models import Club, Event, Member
from clubs.views.access import at_event, download, private_club_page
from games.presenters import link_to

USUAL_LENGTH = timedelta(hours=2)
FEED_KEEPS = timedelta(days=90)
MOST_IN_A_FEED = 200
CALENDAR = "text/calendar; charset=utf-8"
SALT = "club calendar"


def feed_link(request: HttpRequest, club: Club, member: Member | None) -> str:
    """The feed's address. A calendar program cannot log in, so a member's address has their key."""
    key = f"?key={signing.Signer(salt=SALT).sign(str(member.pk))}" if member else ""
    return link_to(request, reverse("club_calendar", args=[club.slug]) + key)


@require_safe
@never_cache
def feed(request: HttpRequest, slug: str) -> HttpResponse:
    club, has_key = get_object_or_404(Club, slug=slug), False
    with suppress(signing.BadSignature):
        member = signing.Signer(salt=SALT).unsign(request.GET.get("key", ""))
        has_key = club.current_members.filter(pk=member).exists()
    if not has_key and (closed := private_club_page(request, club)):
        return closed
    events = club.events.filter(starts_at__gte=timezone.now() - FEED_KEEPS).order_by("-starts_at")
    return download(f"{slug}.ics", CALENDAR, _calendar(request, events[:MOST_IN_A_FEED], club.name))


@require_safe
@never_cache
@at_event
def of_event(request: HttpRequest, event: Event) -> HttpResponse:
    if event.starts_at is None:
        raise Http404
    return download(f"{event.code}.ics", CALENDAR, _calendar(request, [event]))


def _calendar(request: HttpRequest, events: Iterable[Event], name: str = "") -> bytes:
    import icalendar  # noqa: PLC0415

    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Matador//Events//EN")
    calendar.add("version", "2.0")
    if name:
        calendar.add("x-wr-calname", name)
    for event in events:
        entry, link = icalendar.Event(), link_to(request, event.get_absolute_url())
        start = (event.starts_at or event.created_at).astimezone(UTC)
        for field, value in {
            "uid": f"{event.code}@matador",
            "sequence": event.version,
            "dtstamp": timezone.now(),
            "dtstart": start,
            "dtend": start + USUAL_LENGTH,
            "summary": event.name,
            "description": f"{event.club.name}\n{link}",
            "url": link,
        }.items():
            entry.add(field, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())
