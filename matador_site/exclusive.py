"""A SQLite site has one server."""

from functools import cache
from pathlib import Path

from django.core.management import CommandError
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout


def sqlite_file() -> Path | None:
    is_sqlite = connection.vendor == "sqlite"
    return Path(connection.settings_dict["NAME"]).resolve() if is_sqlite else None


@cache
def claim_database() -> BaseFileLock | None:
    """Lock the SQLite file against other servers, until this process ends, however it ends."""
    path = sqlite_file()
    if path is None:
        return None
    lock = FileLock(f"{path}.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise CommandError(
            f"A server is already running on {path}. Two would not hear of each other's moves:"
            " several processes need DATABASE_URL (PostgreSQL) and REDIS_URL."
        ) from error
    return lock
