import pytest

from clubs.services.clubs import create_club, join_club
from tests.clubs.night import Night


@pytest.fixture
def club(ann, ben, cat, dev):
    """An open club that Ann directs, with Ben, Cat and Dev as members."""
    club = create_club(director=ann, name="Peña Siete", is_open=True)
    for player in (ben, cat, dev):
        join_club(club=club, player=player)
    return club


@pytest.fixture
def director(ann, client_of):
    return client_of(ann)


@pytest.fixture
def night(club, director):
    """A two-stage event with real tiles and five entries."""
    night = Night(director, club, venue="tiles", stages=2, rated="on")
    night.post("roster", names="Ada\nBea\nCy\nDi\nEd")
    return night
