"""Writing a copy of the database safely: as a draft, which is checked and only then renamed."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.management import CommandError

from matador_site.sqlite import connect

KEYS = ("secret_key", "push_key")
"""The key files in the data directory. Without them, log-ins, guests and pushes are lost."""
LOG_SUFFIXES = ("-wal", "-shm", "-journal")


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Yield an empty temporary file beside `target`. It is deleted afterwards, unless moved."""
    draft = target.with_name(f".{target.name}.draft")
    try:
        _remove(draft)
        # It will hold the keys, password hashes, and the secrets of live games.
        draft.touch(mode=0o600)
        yield draft
    finally:
        _remove(draft)


def check_copy(draft: Path) -> None:
    """Check that a copy is an undamaged Matador database, and flush it to disk."""
    with connect(draft) as copy:
        copy.execute("SELECT count(*) FROM games_table").fetchall()
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it is damaged")
    flush_to_disk(draft)


def flush_to_disk(draft: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file)


def put_in_place(draft: Path, target: Path) -> None:
    draft.replace(target)
    # Sync the folder, so that the rename survives a power cut. Not every system can.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _remove(database: Path) -> None:
    for suffix in ("", *LOG_SUFFIXES):
        Path(f"{database}{suffix}").unlink(missing_ok=True)


@contextmanager
def failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{what}: {getattr(error, 'strerror', error)}.") from error
