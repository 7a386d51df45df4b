"""`manage.py restore FILE`"""

import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from matador_site.exclusive import claim_database, sqlite_file


class Command(BaseCommand):
    help = "Put a backup in place of a stopped SQLite site's database, which is kept beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        database, backup = sqlite_file(), options["file"].resolve()
        if database is None:
            raise CommandError("This site is on PostgreSQL. Restore it with pg_restore.")
        if backup == database:
            raise CommandError("That is the site's own database.")
        claim_database()
        try:
            with closing(sqlite3.connect(f"{backup.as_uri()}?mode=ro", uri=True)) as source:
                source.execute("SELECT count(*) FROM games_table")
                if source.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                    raise sqlite3.DatabaseError("it is damaged")
                self._set_aside(database)
                with closing(sqlite3.connect(database)) as target:
                    source.backup(target)
        except sqlite3.Error as error:
            raise CommandError(f"Cannot restore {backup}: {error}.") from error
        self.stdout.write(f"Restored {database}.")

    def _set_aside(self, database: Path) -> None:
        """Rename the database with its log, which SQLite would apply to the restored file."""
        kept = database.with_name(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
        if database.exists():
            self.stdout.write(f"The database that was there is now {kept}.")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
