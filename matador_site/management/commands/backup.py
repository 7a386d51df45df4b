"""`manage.py backup [FILE]`"""

import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from matador_site.backups.taking import back_up
from matador_site.server.preparing import database_name
from matador_site.sqlite import sqlite_file


class Command(BaseCommand):
    help = "Take a checked copy of a SQLite site's database, while it runs or not."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", help="Or a folder. By default, the data directory.")

    def handle(self, *args: Any, **options: Any) -> None:
        database, given = sqlite_file(), str(options["file"] or settings.DATA_DIR)
        if database is None:
            raise CommandError(f"This site is on {database_name()}. Back it up with pg_dump.")
        # Unlike Path's methods, os.path's return False rather than raise if access is denied.
        if not os.path.exists(database):  # noqa: PTH110
            raise CommandError(f"There is no database at {database}.")
        target = Path(given)
        if os.path.isdir(target):  # noqa: PTH112
            target /= f"backup-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
        elif given.endswith(("/", os.sep)):
            # Creating the folder would hide the fact that a disk is not mounted.
            raise CommandError(f"There is no folder {given}.")
        if os.path.lexists(target):
            raise CommandError(f"Cannot write {target}: File exists.")
        back_up(database, target)
        # Standard output has only the new file's name, for scripts.
        self.stderr.write(f"Backed up {database}.", style_func=str)
        self.stdout.write(str(target))
