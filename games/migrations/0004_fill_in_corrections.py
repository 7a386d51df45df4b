"""Numbers the ledger's reversals, marks games forfeited before any score, and counts chat lines."""

from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill_in(apps: Any, schema_editor: Any) -> None:
    lines, ratings, seats, tables, messages = (
        apps.get_model("games", name).objects
        for name in ("RatingChange", "Rating", "Seat", "Table", "Message")
    )
    lines.filter(is_reversal=True).update(correction=1)
    lines.exclude(Exists(seats.filter(table=OuterRef("table"), score__gt=0))).update(counts=False)
    free = lines.filter(rating=OuterRef("pk"), counts=False, table__annulled_at=None)
    ratings.update(
        uncounted=Coalesce(Subquery(free.values("rating").annotate(n=Count("*")).values("n")), 0)
    )
    tables.filter(Exists(messages.filter(table=OuterRef("pk")))).update(chat_version=1)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_departures_and_corrections")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
