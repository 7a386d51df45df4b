"""`manage.py measure_bot [--level L] [--games N] -- PROGRAM [ARGUMENT …]`"""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import BOTS, Level
from games.bots.contest import as_contender, wilson_interval, wins_game
from games.bots.program import Program, ProgramError
from games.rules import Rules, RulesError


class Command(BaseCommand):
    help = "Play a program against the site's bots, and print its win rate against each."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("program", nargs="+", help="It answers as `manage.py bot` does.")
        parser.add_argument(
            "--level",
            action="append",
            choices=list(map(str, Level)),
            help="Give it once for each level to play. Without it, every level is played.",
        )
        parser.add_argument("--games", type=int, default=100, help="Against each level.")
        parser.add_argument("--rules", default="{}", help='As in a record: {"round_limit": 3}')
        parser.add_argument("--seed", type=int, default=0, help="It decides the deals.")
        parser.add_argument("--patience", type=int, default=30, help="Seconds for each answer.")

    def handle(self, *args: Any, **options: Any) -> None:
        games, rules = options["games"], _rules_of(options["rules"])
        if games < 1 or options["patience"] < 1:
            raise CommandError("--games and --patience must be 1 or more.")
        try:
            with Program(options["program"], patience=options["patience"]) as program:
                for level in map(Level, options["level"] or Level):
                    self._measure(program, level, rules, games=games, seed=options["seed"])
        except ProgramError as error:
            raise CommandError(error) from error

    def _measure(
        self, program: Program, level: Level, rules: Rules, *, games: int, seed: int
    ) -> None:
        wins, rival = 0, as_contender(BOTS[level])
        for number in range(games):
            if self.stdout.isatty():
                self.stdout.write(f"{level}: game {number + 1} of {games}", ending="\r")
            # A record shows the decks of earlier rounds, so no deal may come twice.
            wins += wins_game(program, rival, rules, seed=f"{seed} {level} {number}", number=number)
        low, high = wilson_interval(wins, games)
        self.stdout.write(
            f"Against {level}: won {wins} of {games}, {wins / games:.1%}"
            f" (95% interval {low:.1%} to {high:.1%})"
        )
        self.stdout.flush()


def _rules_of(text: str) -> Rules:
    try:
        options = json.loads(text)
        if isinstance(options, dict):
            return Rules.from_mapping(options)
    except RulesError as error:
        raise CommandError(f"--rules: {error}") from error
    except ValueError:
        pass
    raise CommandError('--rules must be a JSON object, such as {"players": 3}.')
