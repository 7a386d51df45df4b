"""`manage.py check_record FILE… [--json]`"""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand
from django.db import DatabaseError

from games.rules import FalseRecordError, Game, Record, read_record, verdict
from games.rules.record_reader import MAX_RECORD_BYTES
from games.selectors.records import Agreement, agreement, ended_table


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
                record = _read(path)
                game = record.replay()
                comparison = _comparison(record, game)
            except FalseRecordError as error:
                self.stderr.write(f"{path}: {error}")
                all_true = False
            else:
                summary = f"{path}: {_summary(record, game)} {comparison}"
                self.stdout.write(json.dumps(verdict(game)) if options["json"] else summary)
        if not all_true:
            raise SystemExit(1)


def _read(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise FalseRecordError(f"The file cannot be read: {error.strerror}.") from error


def _comparison(record: Record, game: Game) -> str:
    """Say how the record compares with this site's copy of the game. Raises if they conflict."""
    try:
        table = ended_table(record)
    except DatabaseError:
        # A record can be checked without a database.
        table = None
    if table is None:
        return "Not compared with a game played here."
    found = agreement(record, game, table)
    there = f"game {table.code}, which ended here at {_scores(table.game)}"
    if found is Agreement.DIFFERENT:
        raise FalseRecordError(f"Its deal, moves or result are not those of {there}.")
    return f"It is {'only the start of' if found is Agreement.PART else 'the whole of'} {there}."


def _summary(record: Record, game: Game) -> str:
    if not game.rounds:
        return "no rounds, so there is nothing to check."
    rounds = "1 round" if len(game.rounds) == 1 else f"{len(game.rounds)} rounds"
    outcome = "unfinished" if game.winner is None else f"side {game.winner} wins"
    summary = f"consistent; {rounds}, scores {_scores(game)}, {outcome}."
    if (winner := record.result.get("winner")) not in {None, game.winner}:
        summary += f" It gives the game to side {winner} by a forfeit, which moves cannot prove."
    return summary


def _scores(game: Game) -> str:
    return " to ".join(map(str, game.scores))
