"""`manage.py demo [--games N]`"""

from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError

from accounts.refusals import RefusedError
from games.services.players.demo import NAMES, fill_with_demo

PROGRESS_EVERY = 25


class Command(BaseCommand):
    help = "Fill an empty site with labelled demo players, and games that they really play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=200)

    def handle(self, *args: Any, **options: Any) -> None:
        games = options["games"]
        if games < 1:
            raise CommandError("--games must be 1 or more.")
        call_command("migrate", interactive=False, verbosity=0)
        try:
            for played, _table in enumerate(fill_with_demo(games=games, rng=Random()), start=1):
                if played % PROGRESS_EVERY == 0:
                    self.stdout.write(f"Played {played} of {games}")
        except RefusedError as refusal:
            raise CommandError(refusal) from refusal
        self.stdout.write(
            f"{len(NAMES)} demo players have played {games} games. See /leaderboard/."
        )
