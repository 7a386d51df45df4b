"""`manage.py backup [FILE]`"""

import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from matador_site.exclusive import sqlite_file


class Command(BaseCommand):
    help = "Take a consistent copy of a SQLite site's database, while it runs or not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="By default, in the data directory.")

    def handle(self, *args: Any, **options: Any) -> None:
        source = sqlite_file()
        if source is None:
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if not source.exists():
            raise CommandError(f"There is no database at {source}.")
        target = options["file"] or settings.DATA_DIR
        if target.is_dir():
            target /= f"backup-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        try:
            # It holds password hashes, and the secrets of live games.
            target.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot write {target}: {error.strerror}.") from error
        try:
            with closing(sqlite3.connect(source, timeout=30)) as database:
                database.execute("VACUUM INTO ?", [str(target)])
        except sqlite3.Error as error:
            target.unlink()
            raise CommandError(f"The backup failed: {error}.") from error
        self.stdout.write(str(target))
