"""Copies of a SQLite site: its database and its keys. Each is checked before it gets its name."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from matador_site.sqlite import connect, sqlite_file

KEPT = {"daily": 7, "upgrade": 3}
"""How many of each kind stay in `backups/`."""
DAILY_CHECK_INTERVAL = timedelta(minutes=10)
KEYS = ("secret_key", "push_key")
"""The files in the data directory without which log-ins, guests and pushes are lost."""
LOG_SUFFIXES = ("-wal", "-shm", "-journal")


def newest_backup_time() -> datetime | None:
    """When the newest backup in the data directory was taken, by `serve` or by hand."""
    times = []
    for pattern in ("backups/*.sqlite3", "backup-*.sqlite3"):
        for path in settings.DATA_DIR.glob(pattern):
            # It may have been pruned since it was listed.
            with suppress(FileNotFoundError):
                times.append(path.stat().st_mtime)
    return datetime.fromtimestamp(max(times), UTC) if times else None


def back_up(database: Path, target: Path) -> None:
    with _failing_as(f"Cannot back up {database} to {target}"), _draft_of(target) as draft:
        with connect(database) as original:
            # Unlike a copy of its pages, this leaves behind what has been deleted.
            original.execute("VACUUM INTO ?", [str(draft)])
        _pack_keys(draft)
        _check(draft)
        _put_in_place(draft, target)


def back_up_before_upgrade(database: Path, *, migrations: int) -> None:
    """Named by how far it has migrated, so that retrying a failed upgrade pushes no backup out."""
    _add(database, _place("upgrade", f"from-{migrations}"))


async def back_up_daily() -> None:
    """Take today's backup, if it is not there yet."""
    database, target = sqlite_file(), _todays()
    if database is None or target.exists():
        return
    # A new machine runs before its restore, and that copy would be taken for the real site's.
    with connect(database) as site:
        if not site.execute("SELECT 1 FROM accounts_user LIMIT 1").fetchall():
            return
    # Finding out by filling the disk would make moves fail, at every try.
    room = shutil.disk_usage(target.parent if target.parent.exists() else settings.DATA_DIR).free
    if room < 2 * database.stat().st_size:
        raise CommandError(f"There is too little room for {target}.")
    await asyncio.to_thread(_add, database, target)


class Restored(NamedTuple):
    kept: Path | None
    """Where the database that was there is now."""
    had_keys: bool


def restore(database: Path, backup: Path) -> Restored:
    """Swap a backup in with one rename. Whatever it replaces is kept, under a name that says so."""
    aside = database.with_name(f"replaced-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3")
    with _failing_as(f"Cannot restore {backup} to {database}"), _draft_of(database) as draft:
        # SQLite 3.40 cannot vacuum a generated column out of a read-only file.
        with connect(backup, mode="ro") as original, connect(draft) as copy:
            original.backup(copy)
        keys = _unpack_keys(draft)
        _check(draft)
        with ExitStack() as drafts:
            # All is written before anything is renamed, so that a full disk changes nothing.
            new_keys = {
                file: _key_beside(file, key, drafts.enter_context(_draft_of(file)), aside)
                for name, key in keys.items()
                if not (file := settings.DATA_DIR / name).exists() or file.read_text() != key
            }
            kept = _keep(database, aside)
            for target, written in ({database: draft} | new_keys).items():
                _put_in_place(written, target)
        # Today's copy is of the site that was replaced. `serve` now takes one of this.
        if _todays().exists() and not _todays().samefile(backup):
            _todays().rename(_todays().with_name(f"{aside.stem}-{_todays().name}"))
    return Restored(kept, bool(keys))


def _pack_keys(draft: Path) -> None:
    files = [path for name in KEYS if (path := settings.DATA_DIR / name).exists()]
    with connect(draft) as copy:
        copy.execute("CREATE TABLE IF NOT EXISTS backup_keys (name PRIMARY KEY, key)")
        for file in files:
            copy.execute("REPLACE INTO backup_keys VALUES (?, ?)", [file.name, file.read_text()])
        copy.commit()


def _unpack_keys(draft: Path) -> dict[str, str]:
    """Take the keys out of a copy. A backup from before 0.2.0 has none."""
    with connect(draft) as copy:
        copy.execute("CREATE TABLE IF NOT EXISTS backup_keys (name, key)")
        keys = copy.execute("SELECT name, key FROM backup_keys").fetchall()
        copy.execute("DROP TABLE backup_keys")
    return {name: key for name, key in keys if name in KEYS}


def _key_beside(file: Path, key: str, draft: Path, aside: Path) -> Path:
    """Write a key's draft, and keep a copy of the one that it will replace."""
    draft.write_text(key)
    _sync(draft)
    if file.exists():
        shutil.copy(file, aside.with_suffix(f".{file.name}"))
    return draft


def _todays() -> Path:
    return _place("daily", f"{timezone.now():%Y%m%d}")


def _place(kind: str, label: str) -> Path:
    return settings.DATA_DIR / "backups" / f"{kind}-{label}.sqlite3"


def _add(database: Path, target: Path) -> None:
    """Take a backup into `backups/`, and only then remove the oldest of its kind."""
    kind = target.name.partition("-")[0]
    with _failing_as(f"Cannot write to {target.parent}"):
        target.parent.mkdir(mode=0o700, exist_ok=True)
        for left_by_a_kill in target.parent.glob(f".{kind}-*.draft*"):
            left_by_a_kill.unlink()
        back_up(database, target)
        by_age = sorted(target.parent.glob(f"{kind}-*.sqlite3"), key=os.path.getmtime)
        for old in by_age[: -KEPT[kind]]:
            old.unlink()


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """An empty file on the same disk as `target`."""
    draft = target.with_name(f".{target.name}.draft")
    try:
        _remove(draft)
        # It will hold the keys, password hashes, and the secrets of live games.
        draft.touch(mode=0o600)
        yield draft
    finally:
        _remove(draft)


def _check(draft: Path) -> None:
    """Make sure that a copy is a site, undamaged, and on the disk."""
    with connect(draft) as copy:
        copy.execute("SELECT count(*) FROM games_table").fetchall()
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("it is damaged")
    _sync(draft)


def _sync(draft: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file)


def _keep(database: Path, kept: Path) -> Path | None:
    """Give a database a second name, and leave no log that SQLite would apply to its successor."""
    if was_there := database.exists():
        try:
            # This folds the log into the file, and fails if another program has it open.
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


def _put_in_place(draft: Path, target: Path) -> None:
    draft.replace(target)
    # So that the new name outlasts a power cut. Not every system can sync a folder.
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
def _failing_as(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"{what}: {getattr(error, 'strerror', error)}.") from error
