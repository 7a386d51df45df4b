import pytest

from tests.backends import Postgres, Redis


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
    """The variables of a site on SQLite."""
    return {"MATADOR_DATA_DIR": tmp_path / "data", "MATADOR_PACE": 0}


@pytest.fixture
def cluster(alone, postgres, redis):
    return alone | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
