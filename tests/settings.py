"""The site's own settings, on a throwaway data directory and with fast passwords."""

import atexit
import os
import shutil
import tempfile

if "MATADOR_TEST_SERVER" not in os.environ:
    os.environ["MATADOR_DATA_DIR"] = tempfile.mkdtemp(prefix="matador-test-")
    atexit.register(shutil.rmtree, os.environ["MATADOR_DATA_DIR"], ignore_errors=True)
    # A developer's own site is never touched. The cluster tests name servers of their own.
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "MATADOR_PACE"):
        os.environ[name] = os.environ.get(f"TEST_{name}", "")
# Nothing here must survive a power cut. Servers with the site's own settings do wait for the disk.
os.environ["MATADOR_FSYNC"] = "false"

from matador_site.settings import *  # noqa: F403
from matador_site.settings import DATA_DIR, DATABASES, RATE_LIMITS

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file rather than memory, so that threads and servers share it as they do in real use.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PUZZLE_STOCK = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "MATADOR_TEST_SERVER" in os.environ:
    # Every browser in the tests comes from one address.
    RATE_LIMITS = {"chat": RATE_LIMITS["chat"]}
else:
    # Otherwise each new test client would first index every static file.
    SERVESTATIC_USE_FINDERS = SERVESTATIC_USE_STATIC_ROOT = False
