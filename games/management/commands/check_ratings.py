"""`manage.py check_ratings`"""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from accounts.models import User
from games.models import Rating
from games.selectors.ratings import ledger_faults


class Command(BaseCommand):
    help = "Check that every rating equals its ledger. Exits with 1 if not, or with no players."

    def handle(self, *args: Any, **options: Any) -> None:
        if not User.objects.exists():
            raise CommandError("This database has no players, so there is nothing to check.")
        faults = list(ledger_faults())
        if faults:
            self.stderr.write("\n".join(faults))
            raise SystemExit(1)
        self.stdout.write(f"Every rating equals its ledger ({Rating.objects.count()} checked).")
