"""`manage.py bot --level L [--seed N]`"""

import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.bots import Level, choose_move
from games.rules import FalseRecordError, SeatView, read_record


class Command(BaseCommand):
    help = "Read an unfinished record a line, and print the move of the seat to act."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--level", required=True, choices=list(map(str, Level)))
        parser.add_argument("--seed", type=int, help="The same seed and view give the same move.")

    def handle(self, *args: Any, **options: Any) -> None:
        for number, line in enumerate(sys.stdin.buffer, start=1):
            if not line.strip():
                continue
            try:
                view = _view_to_act(line)
            except FalseRecordError as error:
                # Stop here, or the caller could take the next line's move for this line's.
                raise CommandError(f"Line {number}: {error}") from error
            self.stdout.write(str(choose_move(Level(options["level"]), view, options["seed"])))
            self.stdout.flush()


def _view_to_act(line: bytes) -> SeatView:
    # Ignore the stated result: a caller may add moves to an export without updating it.
    game = read_record(line).play_moves()
    if not game.rounds or game.round.ended:
        raise FalseRecordError("No round is under way, so no seat is to act.")
    return SeatView.of(game, game.round.turn)
