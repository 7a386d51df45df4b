"""`manage.py bot --level L [--seed N]`"""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from games.bots import Level, choose_move
from games.management.records import views_to_act


class Command(BaseCommand):
    help = "Read an unfinished record a line, and print the move of the seat to act."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", required=True, choices=list(map(str, Level)))
        parser.add_argument("--seed", type=int, help="The same seed and view give the same move.")

    def handle(self, *args: Any, **options: Any) -> None:
        for view in views_to_act():
            self.stdout.write(str(choose_move(Level(options["level"]), view, options["seed"])))
            self.stdout.flush()
