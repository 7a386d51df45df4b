"""Taking backups: by hand, once a day, and before an upgrade."""

import asyncio
import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from matador_site.backups.files import KEYS, check_copy, draft_of, failing_as, put_in_place
from matador_site.sqlite import connect, sqlite_file

KEPT = {"daily": 7, "upgrade": 3}
"""How many backups of each kind are kept in `backups/`."""
DAILY_CHECK_INTERVAL = timedelta(minutes=10)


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
    with failing_as(f"Cannot back up {database} to {target}"), draft_of(target) as draft:
        with connect(database) as original:
            # Unlike a page-by-page copy, VACUUM leaves deleted data out of the backup.
            original.execute("VACUUM INTO ?", [str(draft)])
        _pack_keys(draft)
        check_copy(draft)
        put_in_place(draft, target)


def back_up_before_upgrade(database: Path, *, migrations: int) -> None:
    """Take a backup named by its migration count, so retrying an upgrade evicts no older backup."""
    _back_up_and_prune(database, _backup_path("upgrade", f"from-{migrations}"))


async def back_up_daily() -> None:
    """Take today's backup, if it is not there yet."""
    database, target = sqlite_file(), todays_backup()
    if database is None or target.exists():
        return
    # Skip a site with no users, such as a new machine before its restore. Its backup could be
    # mistaken for the real site's.
    with connect(database) as site:
        if not site.execute("SELECT 1 FROM accounts_user LIMIT 1").fetchall():
            return
    # Check for space first. Otherwise each try would fill the disk, and players' moves would fail.
    room = shutil.disk_usage(target.parent if target.parent.exists() else settings.DATA_DIR).free
    if room < 2 * database.stat().st_size:
        raise CommandError(f"There is too little room for {target}.")
    await asyncio.to_thread(_back_up_and_prune, database, target)


def _pack_keys(draft: Path) -> None:
    files = [path for name in KEYS if (path := settings.DATA_DIR / name).exists()]
    with connect(draft) as copy:
        copy.execute("CREATE TABLE IF NOT EXISTS backup_keys (name PRIMARY KEY, key)")
        for file in files:
            copy.execute("REPLACE INTO backup_keys VALUES (?, ?)", [file.name, file.read_text()])
        copy.commit()


def todays_backup() -> Path:
    return _backup_path("daily", f"{timezone.now():%Y%m%d}")


def _backup_path(kind: str, label: str) -> Path:
    return settings.DATA_DIR / "backups" / f"{kind}-{label}.sqlite3"


def _back_up_and_prune(database: Path, target: Path) -> None:
    """Take a backup into `backups/`, and only then remove the oldest of its kind."""
    kind = target.name.partition("-")[0]
    with failing_as(f"Cannot write to {target.parent}"):
        target.parent.mkdir(mode=0o700, exist_ok=True)
        for left_by_a_kill in target.parent.glob(f".{kind}-*.draft*"):
            left_by_a_kill.unlink()
        back_up(database, target)
        by_age = sorted(target.parent.glob(f"{kind}-*.sqlite3"), key=os.path.getmtime)
        for old in by_age[: -KEPT[kind]]:
            old.unlink()
