"""`manage.py puzzles --count N [--seed S]`"""

import json
from argparse import ArgumentParser
from itertools import islice
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from puzzles.mining import puzzles


class Command(BaseCommand):
    help = "Mine puzzles, and print a line for each: its record and its solution. None is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=1)
        parser.add_argument("--seed", type=int, help="The same seed gives the same puzzles.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["count"] < 0:
            raise CommandError("--count must be 0 or more.")
        for found in islice(puzzles(Random(options["seed"])), options["count"]):
            line = {"record": found.record.as_mapping(), "solution": str(found.solution)}
            self.stdout.write(json.dumps(line))
            self.stdout.flush()
