import pytest

from clubs.services.clubs import create_club, join_club


@pytest.fixture
def club(ann, ben, cat, dev):
    """Open, and directed by Ann."""
    club = create_club(director=ann, name="Peña Siete", is_open=True)
    for player in (ben, cat, dev):
        join_club(club=club, player=player)
    return club
