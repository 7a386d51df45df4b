"""Migrating a site's database to this release, or refusing if that would do harm."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from matador_site.backups.taking import back_up_before_upgrade
from matador_site.sqlite import sqlite_file


class MigrationStatus:
    """Compares the migrations applied to the database with the migrations in this release."""

    def __init__(self) -> None:
        loader = MigrationLoader(connection)
        self.applied = set(loader.applied_migrations)
        self.has_site = any(app == "games" for app, _ in self.applied)
        self.is_behind = not self.applied.issuperset(loader.graph.nodes)
        known = set(loader.disk_migrations).union(
            *(migration.replaces for migration in loader.disk_migrations.values())
        )
        self.other_apps = sorted({app for app, _ in self.applied} - loader.migrated_apps)
        self.unknown = sorted(key for key in self.applied - known if key[0] in loader.migrated_apps)


def prepare_database() -> None:
    """Migrate the database. A SQLite site that has migrations to apply is backed up first."""
    marker = settings.DATA_DIR / "has_site"
    with using_the_database():
        schema = MigrationStatus()
        if schema.unknown:
            raise CommandError(
                f"A newer Matador has migrated {database_name()} ({'.'.join(schema.unknown[0])})."
                " Install that release, or restore a backup from before it."
            )
        if schema.other_apps:
            # The missing app's rows would refer to players and tables, and block their deletion.
            raise CommandError(
                f"{database_name()} has the app {schema.other_apps[0]}, which this Matador lacks."
                " Install the release that has it. To drop the app and its rows, run"
                f" `migrate {schema.other_apps[0]} zero` there."
            )
        if not schema.has_site and marker.exists():
            raise CommandError(
                f"{settings.DATA_DIR} has had a site, but {database_name()} is empty."
                " Restore a backup, or run `migrate` to start a new site."
            )
        if schema.has_site and schema.is_behind and (database := sqlite_file()):
            back_up_before_upgrade(database, migrations=len(schema.applied))
        call_command("migrate", interactive=False, verbosity=0)
    marker.touch()


def database_name() -> str:
    """A description of the database for messages. It leaves out the password."""
    if path := sqlite_file():
        return str(path)
    place = ":".join(filter(None, (str(connection.settings_dict[key]) for key in ("HOST", "PORT"))))
    return f"PostgreSQL's {connection.settings_dict['NAME']} at {place or 'localhost'}"


@contextmanager
def using_the_database() -> Iterator[None]:
    try:
        yield
    except db.Error as error:
        reason = str(error).splitlines()[0]
        raise CommandError(f"Cannot use the database, {database_name()}: {reason}") from error
