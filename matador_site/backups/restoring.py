"""Putting a backup in place of the site's database."""

import shutil
import sqlite3
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from matador_site.backups.files import (
    KEYS,
    LOG_SUFFIXES,
    check_copy,
    draft_of,
    failing_as,
    flush_to_disk,
    put_in_place,
)
from matador_site.backups.taking import todays_backup
from matador_site.sqlite import connect


class Restored(NamedTuple):
    kept: Path | None
    """The new path of the database that was replaced, or None if there was no database."""
    had_keys: bool


def restore(database: Path, backup: Path) -> Restored:
    """Replace the database and keys with a backup's. The old files are kept as `replaced-*`."""
    aside = database.with_name(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    with failing_as(f"Cannot restore {backup} to {database}"), draft_of(database) as draft:
        # SQLite 3.40 cannot vacuum a generated column out of a read-only file.
        with connect(backup, mode="ro") as original, connect(draft) as copy:
            original.backup(copy)
        keys = _unpack_keys(draft)
        check_copy(draft)
        with ExitStack() as drafts:
            # All is written before anything is renamed, so that a full disk changes nothing.
            new_keys = {
                file: _write_key_draft(file, key, drafts.enter_context(draft_of(file)), aside)
                for name, key in keys.items()
                if not (file := settings.DATA_DIR / name).exists() or file.read_text() != key
            }
            kept = _keep_old_database(database, aside)
            for target, written in ({database: draft} | new_keys).items():
                put_in_place(written, target)
        # Today's backup is of the replaced site. Move it aside, so that `serve` takes a new one.
        if todays_backup().exists() and not todays_backup().samefile(backup):
            todays_backup().rename(
                todays_backup().with_name(f"{aside.stem}-{todays_backup().name}")
            )
    return Restored(kept, bool(keys))


def _unpack_keys(draft: Path) -> dict[str, str]:
    """Remove the keys from a copy of a backup, and return them. Backups before 0.2.0 have none."""
    with connect(draft) as copy:
        copy.execute("CREATE TABLE IF NOT EXISTS backup_keys (name, key)")
        keys = copy.execute("SELECT name, key FROM backup_keys").fetchall()
        copy.execute("DROP TABLE backup_keys")
    return {name: key for name, key in keys if name in KEYS}


def _write_key_draft(file: Path, key: str, draft: Path, aside: Path) -> Path:
    """Write `key` to `draft`, and save a copy of the current key `file` next to `aside`."""
    draft.write_text(key)
    flush_to_disk(draft)
    if file.exists():
        shutil.copy(file, aside.with_suffix(f".{file.name}"))
    return draft


def _keep_old_database(database: Path, kept: Path) -> Path | None:
    """Hard-link the old database as `kept`. Move its logs, which would corrupt the new database."""
    if was_there := database.exists():
        try:
            # This merges the log into the file, and fails if another program has the file open.
            with connect(database) as old:
                old.execute("PRAGMA journal_mode=DELETE").fetchall()
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            pass  # It is damaged, which is a reason to restore.
        kept.hardlink_to(database)
    for suffix in LOG_SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
    return kept if was_there else None
