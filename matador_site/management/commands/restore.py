"""`manage.py restore FILE`"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from matador_site.backups.restoring import restore
from matador_site.server.preparing import database_name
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
        kept, had_keys = restore(database, backup)
        if kept:
            self.stdout.write(f"The database that was there is now {kept}.")
        if had_keys:
            self.stdout.write("The site's keys are now those in the backup.")
        else:
            self.stdout.write(
                "This backup is from before 0.2.0, and has no keys. On a new machine, copy the old"
                " secret_key and push_key into the data directory, or everyone is logged out."
            )
        self.stdout.write(f"Restored {database}.")
