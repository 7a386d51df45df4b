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
def night(club, ann, client_of):
    """A two-stage event with real tiles and five entries."""
    night = Night(client_of(ann), club, venue="tiles", stages=2, rated="on")
    night.post("roster", names="Ada\nBea\nCy\nDi\nEd")
    return night
