"""A migrated SQLite database that tests copy, because migrating takes seconds."""

import hashlib
import tempfile
from pathlib import Path

from filelock import FileLock

from tests.server import ROOT, manage

KEPT_IN = ROOT / ".pytest_cache" / "migrated"


def migrated_database():
    """The database's path. It is reused between runs until a migration or a requirement changes."""
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    kept = KEPT_IN / f"{digest[:16]}.sqlite3"
    KEPT_IN.mkdir(parents=True, exist_ok=True)
    with FileLock(KEPT_IN / "lock"):
        if not kept.exists():
            with tempfile.TemporaryDirectory(dir=KEPT_IN) as folder:
                manage("migrate", MATADOR_DATA_DIR=folder)
                Path(folder, "matador.sqlite3").replace(kept)
    return kept
