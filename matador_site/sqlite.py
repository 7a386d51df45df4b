"""Managing a SQLite file: locking it to one server, closing connections, and checkpoints."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.core.management import CommandError
from django.core.signals import request_finished
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

CHECKPOINT_INTERVAL = timedelta(seconds=5)
BUSY_SECONDS = 10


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
            f"A server is already running on {path}. Stop it first."
            " Several at once need DATABASE_URL (PostgreSQL) and REDIS_URL."
        ) from error
    except OSError as error:
        raise CommandError(f"Cannot use the database {path}: {error.strerror}.") from error
    return lock


def connect(path: Path, *, mode: str = "rw") -> closing[sqlite3.Connection]:
    """Open an existing SQLite file directly, without Django. A `with` block closes it."""
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None))


def close_after_each_request() -> None:
    """Close each request's connection, since its thread ends. Moves keep their own connection."""

    def close(**kwargs: Any) -> None:
        connection.close()

    request_finished.connect(close, sender=ASGIHandler, weak=False)


async def checkpoint() -> None:
    """Move the write-ahead log into the database, while nobody can commit.

    SQLite's own checkpoints are turned off because they run beside other connections' commits,
    which before 3.51.3 can corrupt the file: https://sqlite.org/wal.html#walresetbug
    """

    def under_the_write_lock(path: Path) -> None:
        with connect(path) as holder, connect(path) as mover:
            holder.execute("BEGIN IMMEDIATE")
            mover.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    if path := sqlite_file():
        await asyncio.to_thread(under_the_write_lock, path)
