"""All that the site holds about one player, for them to download."""

from typing import Any

from django.db.models import F

from accounts.models import Appeal, User
from games import hooks
from games.models import Conduct, RatingChange, Table
from games.selectors.records import exported_record


def personal_data(player: User) -> dict[str, Any]:
    changes = RatingChange.objects.filter(rating__player=player).order_by("pk")
    tables = Table.objects.filter(seats__player=player).order_by("pk")
    data = {
        "account": {
            "name": player.username,
            "email": player.email,
            "joined": player.date_joined,
            "last_login": player.last_login,
        },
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
        "blocked": list(player.blocks.values_list("blocked__username", flat=True)),
        "conduct": Conduct.objects.filter(player=player).values("strikes", "paused_until").first(),
        "sanctions": list(
            player.sanctions.values("measure", "reason", "created_at", "until", "lifted_at")
        ),
        "appeals": list(
            Appeal.objects.filter(sanction__player=player).values(
                "text", "created_at", "granted", "answer"
            )
        ),
    }
    for export in hooks.account_exported:
        data |= export(player)
    return data
