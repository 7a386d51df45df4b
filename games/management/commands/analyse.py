"""`manage.py analyse [--seed N]`"""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.bots import analyse
from games.management.records import views_to_act


class Command(BaseCommand):
    help = "Read an unfinished record a line, and print every legal move's worth, best first."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--seed", type=int, default=0, help="The site's pages use 0.")

    def handle(self, *args: Any, **options: Any) -> None:
        for view in views_to_act():
            moves = [
                {"move": move, "points": points, "error": error, "reason": reason and reason.kind}
                for move, (_, points, error, reason) in analyse(view, options["seed"]).items()
            ]
            self.stdout.write(json.dumps({"moves": moves}))
            self.stdout.flush()
