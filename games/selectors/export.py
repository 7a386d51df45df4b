"""All that the site holds about one player, for them to download."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q

from accounts import own_data
from accounts.models import User
from games import hooks
from games.models import Conduct, RatingChange, Seat, Table
from games.models.terms import origins
from games.selectors.records import exported_record
from notifications import services as notifications

GAMES_AT_ONCE = 100

_dumps = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)


def personal_data(player: User) -> Iterator[str]:
    """Stream all of a player's data as one JSON object, with a line for each game."""
    rest = "".join(
        f"{_dumps(key)}: {_dumps(value)},\n" for key, value in _all_but_games(player).items()
    )
    yield f'{{\n{rest}"games": ['
    own = Table.objects.filter(pk__in=player.seats.values("table"))
    tables = (own | Table.objects.on_device_of(player)).order_by("pk").with_seats()
    after, comma = 0, ""
    while batch := list(tables.filter(pk__gt=after)[:GAMES_AT_ONCE]):
        yield comma + ",".join(f"\n{_dumps(exported_record(table))}" for table in batch)
        after, comma = batch[-1].pk, ","
    yield "\n]}\n"


def finished_records(player: User, *, since: datetime | None = None) -> Iterator[str]:
    """Stream a JSON record, one a line, for each game that the player finished, oldest first."""
    tables = Table.objects.filter(seats__in=player.seats.finished()).order_by("ended_at", "pk")
    rest = tables.filter(ended_at__gte=since) if since else tables
    while batch := list(rest.with_seats()[:GAMES_AT_ONCE]):
        yield "".join(f"{_dumps(exported_record(table))}\n" for table in batch)
        at, pk = batch[-1].ended_at, batch[-1].pk
        rest = tables.filter(Q(ended_at__gt=at) | Q(ended_at=at, pk__gt=pk))


def _all_but_games(player: User) -> dict[str, Any]:
    changes = RatingChange.objects.filter(rating__player=player).order_by("pk")
    game = {"game": F("table__code")}
    asked = (
        Seat.objects.filter(
            table__origin__in=origins(lambda terms: terms.lapses), player__isnull=False
        )
        .filter(Q(player=player) | Q(table__host=player))
        .exclude(table__host=F("player"))
        .order_by("pk")
    )
    data = {
        **own_data.export(player),
        **notifications.export(player),
        "ratings": list(player.ratings.values("pool", "value", "games", "wins")),
        "rating_changes": list(
            changes.values(
                "delta", "after", "is_reversal", "created_at", pool=F("rating__pool"), **game
            )
        ),
        "messages": list(
            player.messages.values("text", "preset", "created_at", "removed_at", **game)
        ),
        "challenges": list(
            asked.values(
                game=F("table__code"),
                by=F("table__host__username"),
                to=F("player__username"),
                accepted=F("confirmed"),
                made=F("table__created_at"),
                outcome=F("table__outcome"),
            )
        ),
        "tables_left": list(player.departures.values("cause", "created_at", **game)),
        "conduct": Conduct.objects.filter(player=player).values("strikes", "paused_until").first(),
    }
    for export in hooks.account_exported:
        data |= export(player)
    return data
