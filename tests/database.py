"""Migrated databases that tests copy, because migrating takes seconds.

They are reused between runs until a migration or a requirement changes.
"""

import hashlib
import shutil
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.backends import Postgres
from tests.server import ROOT, manage

KEPT_IN = ROOT / ".pytest_cache" / "migrated"


def migrated_database():
    """The path of a migrated SQLite file."""

    def make(folder):
        manage("migrate", MATADOR_DATA_DIR=folder)
        return folder / "matador.sqlite3"

    return _kept("sqlite3", make)


def put_migrated_database(data_dir):
    """Copy the migrated SQLite file into a site's data directory, and return the copy's path."""
    data_dir.mkdir(exist_ok=True)
    return shutil.copy(migrated_database(), data_dir / "matador.sqlite3")


def migrated_dump():
    """The path of an SQL file that turns an empty PostgreSQL database into a migrated database."""

    def make(folder):
        with Postgres() as postgres:
            manage("migrate", MATADOR_DATA_DIR=folder, DATABASE_URL=postgres.url)
            postgres.dump(folder / "dump.sql")
        return folder / "dump.sql"

    return _kept("sql", make)


def _kept(suffix, make):
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    kept = KEPT_IN / f"{digest[:16]}.{suffix}"
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    with FileLock(KEPT_IN / f"{suffix}.lock"):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=KEPT_IN) as folder:
                make(Path(folder)).replace(kept)
    return kept
