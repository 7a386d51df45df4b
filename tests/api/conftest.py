import pytest

from tests.api.program import Program
from tests.factories import UserFactory


@pytest.fixture
def deep(db):
    return Program(UserFactory(username="Deep", is_bot=True))


@pytest.fixture
def blue(db):
    return Program(UserFactory(username="Blue", is_bot=True))
