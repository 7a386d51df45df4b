"""`manage.py check_record FILE… [--json]`"""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from games.rules import FalseRecordError, Game, read_record, verdict
from games.rules.record_reader import MAX_RECORD_BYTES


class Command(BaseCommand):
    help = "Replay game records, one to a file. Exits with 1 if any is false."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", type=Path)
        parser.add_argument("--json", action="store_true", help="Print one verdict a line.")

    def handle(self, *args: Any, **options: Any) -> None:
        all_true = True
        for path in options["files"]:
            try:
                game = _replay(path)
            except FalseRecordError as error:
                self.stderr.write(f"{path}: {error}")
                all_true = False
            else:
                line = json.dumps(verdict(game)) if options["json"] else f"{path}: {_summary(game)}"
                self.stdout.write(line)
        if not all_true:
            raise SystemExit(1)


def _replay(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_RECORD_BYTES + 1)
    except OSError as error:
        raise FalseRecordError(f"The file cannot be read: {error.strerror}.") from error
    return read_record(data).replay()


def _summary(game: Game) -> str:
    rounds = "1 round" if len(game.rounds) == 1 else f"{len(game.rounds)} rounds"
    outcome = "unfinished" if game.winner is None else f"side {game.winner} wins"
    return f"consistent; {rounds}, scores {' to '.join(map(str, game.scores))}, {outcome}."
