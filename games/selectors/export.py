"""All that the site holds about one player, for them to download."""

from typing import Any

from django.db.models import F

from accounts import own_data
from accounts.models import User
from games import hooks
from games.models import Conduct, RatingChange, Table
from games.selectors.records import exported_record
from notifications import services as notifications


def personal_data(player: User) -> dict[str, Any]:
    changes = RatingChange.objects.filter(rating__player=player).order_by("pk")
    tables = Table.objects.filter(seats__player=player).order_by("pk")
    data = {
        **own_data.export(player),
        **notifications.export(player),
        "ratings": list(player.ratings.values("pool", "value", "games", "wins")),
        "rating_changes": list(
            changes.values(
                "delta",
                "after",
                "is_reversal",
                "created_at",
                pool=F("rating__pool"),
                game=F("table__code"),
            )
        ),
        "games": [exported_record(table) for table in tables.iterator()],
        "messages": list(
            player.messages.values(
                "text", "preset", "created_at", "removed_at", game=F("table__code")
            )
        ),
        "tables_left": list(player.departures.values("cause", "created_at", game=F("table__code"))),
        "conduct": Conduct.objects.filter(player=player).values("strikes", "paused_until").first(),
    }
    for export in hooks.account_exported:
        data |= export(player)
    return data
