import pytest

from tests.backends import Postgres, Redis
from tests.database import migrated_dump, put_migrated_database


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
def empty_cluster(alone, postgres, redis):
    """The environment variables for a site on Redis and a PostgreSQL that has no tables yet."""
    return alone | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


@pytest.fixture
def cluster(empty_cluster, postgres):
    """The environment variables for a site on Redis and a migrated PostgreSQL."""
    postgres.load(migrated_dump())
    return empty_cluster


@pytest.fixture
def database(alone):
    """Put a migrated database in the data directory of `alone`, and return its path."""
    return put_migrated_database(alone["MATADOR_DATA_DIR"])
