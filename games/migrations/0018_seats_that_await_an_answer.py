"""A seat now stores whether it awaits its player's answer."""

from typing import Any

from django.db import migrations, models


def fill_in(apps: Any, schema_editor: Any) -> None:
    unconfirmed = apps.get_model("games", "Seat").objects.filter(confirmed=False)
    with_invitations = ("hosted", "open_offer", "challenge", "rematch")
    kept = unconfirmed.filter(table__status="waiting", table__origin__in=with_invitations)
    kept.exclude(table__host=models.F("player")).update(awaits_answer=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_jobs_and_study")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="awaits_answer",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
