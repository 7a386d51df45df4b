from django.urls import URLResolver, get_resolver

from clubs.models import Match
from notifications.mail import unsubscribing
from puzzles.models import Puzzle
from study.models import Upload
from tests.clubs.night import a_match
from tests.play import uploaded
from tests.puzzles.solving import todays

TABLE_ACTIONS = (
    *("sit", "stand_up", "add_bot", "clear_seat", "move_seat_up", "start", "move", "continue"),
    *("come_back", "stop_waiting", "resign", "rematch", "say", "hint", "decline"),
    *("keep_seat", "set_dealing", "hand_over", "pause", "play_on", "show"),
)


def routes(resolver=None, prefix="/"):
    """Our own named routes, without allauth's and the admin's."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern)) if not entry.namespace else ()
        elif entry.name and not (
            entry.name.startswith("account_") and entry.name != "account_overview"
        ):
            yield entry.name, prefix + str(entry.pattern)


def path_to(name, table):
    route = dict(routes())[name]
    if route.startswith(("/e/", "/clubs/<", "/pad/<", "/report/")):
        match = Match.objects.first() or a_match(table.host)
        event = match.event
        key = match.pad_code if route.startswith("/pad/") else event.code
        route = route.replace("<slug:kind>/<slug:key>", f"event/{event.code}")
        route = route.replace("people/<int:number>", f"people/{event.club.people.first().pk}")
        if "seasons/<" in route:
            days = {"first_day": "2020-09-01", "last_day": "2021-04-30"}
            season, _is_new = event.club.seasons.get_or_create(name="Winter", **days)
            route = route.replace("<int:number>", str(season.pk))
        return route.replace("<slug:slug>", event.club.slug).replace("<slug:code>", key)
    if route.startswith("/analysis/<") and table.can_be_replayed:
        return route.replace("<slug:code>", (Upload.objects.first() or uploaded(table)).code)
    code = (Puzzle.objects.first() or todays()).code if "puzzles/<" in route else table.code
    return (
        route.replace("<slug:code>", code)
        .replace("<slug:slug>", "counting")
        .replace("<str:name>", "Ann")
        .replace("<str:token>", unsubscribing.sign(str(table.host_id)))
    )
