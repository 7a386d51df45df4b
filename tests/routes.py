from django.urls import URLResolver, get_resolver

TABLE_ACTIONS = (
    *("sit", "stand_up", "add_bot", "clear_seat", "move_seat_up", "start", "move", "continue"),
    *("come_back", "stop_waiting", "resign", "rematch", "say", "hint", "decline"),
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
    return dict(routes())[name].replace("<slug:code>", table.code).replace("<slug:name>", "Ann")
