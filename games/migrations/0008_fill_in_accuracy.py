"""Copy the figures of the reviews that are already done to their seats."""

# ruff: noqa: PLR2004

import math
from itertools import accumulate
from statistics import fmean
from typing import Any

from django.db import migrations
from django.db.models import F


def fill_in(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("games", "Review").objects.filter(rounds_done=F("rounds"))
    for review in reviews.select_related("table").iterator(100):
        sizes = (len(line.split()) + 1 for line in review.table.moves.splitlines())
        starts = list(accumulate(sizes, initial=0))
        for seat in review.table.seats.all():
            losses = {
                starts[round_number - 1] + move_number: shortfalls[played]
                for round_number, move_number, number, played, shortfalls in review.rows
                if number == seat.number
            }
            if losses:
                mistakes = [
                    (-lost, at)
                    for at, (lost, error) in losses.items()
                    if lost >= 2 and lost > 3 * error
                ]
                seat.accuracy = round(
                    100 * fmean(math.exp(-lost / 3) for lost, _ in losses.values())
                )
                seat.costliest = min(mistakes)[1] if mistakes else None
                seat.save(update_fields=("accuracy", "costliest"))


class Migration(migrations.Migration):
    dependencies = [("games", "0007_quick_matches_and_accuracy")]
    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]
