"""`manage.py createsuperuser`"""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management.base import CommandError

from matador_site.server.preparing import MigrationStatus, database_name, using_the_database


class Command(createsuperuser.Command):
    def check_migrations(self) -> None:
        """Stop before any prompt if the database holds no site, and name that database."""
        with using_the_database():
            if not MigrationStatus().has_site:
                raise CommandError(f"There is no site in {database_name()}. Run `serve` first.")
        super().check_migrations()

    def handle(self, *args: Any, **options: Any) -> None:
        if options["verbosity"]:
            self.stdout.write(f"Using {database_name()}.")
        super().handle(*args, **options)
