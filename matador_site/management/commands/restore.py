"""`manage.py restore FILE`"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from matador_site.backups import restore
from matador_site.preparing import database_name
from matador_site.sqlite import claim_database, sqlite_file


class Command(BaseCommand):
    help = "Put a backup in place of a stopped SQLite site's database, which is kept beside it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        database, backup = sqlite_file(), options["file"].resolve()
        if database is None:
            raise CommandError(f"This site is on {database_name()}. Restore it with pg_restore.")
        if backup == database:
            raise CommandError("That is the site's own database.")
        claim_database()
        if kept := restore(database, backup):
            self.stdout.write(f"The database that was there is now {kept}.")
        self.stdout.write(f"Restored {database}.")
