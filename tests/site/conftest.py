import shutil

import pytest

from tests.backends import Postgres, Redis
from tests.database import migrated_database


@pytest.fixture
def postgres():
    with Postgres() as backend:
        yield backend


@pytest.fixture
def redis():
    with Redis() as backend:
        yield backend


@pytest.fixture
def alone(tmp_path):
    """The environment variables for a single-process site on SQLite."""
    return {"MATADOR_DATA_DIR": tmp_path / "data", "MATADOR_PACE": 0}


@pytest.fixture
def cluster(alone, postgres, redis):
    return alone | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


@pytest.fixture
def database(alone):
    """Put a migrated database in the data directory of `alone`, and return its path."""
    alone["MATADOR_DATA_DIR"].mkdir()
    return shutil.copy(migrated_database(), alone["MATADOR_DATA_DIR"] / "matador.sqlite3")
