import pytest

from tests.puzzles.solving import stocked


@pytest.fixture
def puzzles(db):
    return stocked()


@pytest.fixture
def puzzle(puzzles):
    return puzzles[0]
