"""An update may skip rendering a region only if the region would have come out the same."""

from itertools import permutations

import pytest

from games.presenters.table.page import TablePage
from games.presenters.table.screen import Display, Screen
from games.presenters.table.viewer import Viewer
from games.selectors.state import TableState
from tests.play import started

LONG_AGO = 1.0
SEAT_CHANGES = [
    {},
    {"has_moved": True},
    {"wants_pause": True},
    {"forfeited": True},
    {"rating": 1800},
    {"away_since": LONG_AGO},
    {"stopped_waiting_at": 10.0**10},
]
TABLE_CHANGES = [{"is_paused": True}, {"pool": ""}, {"idle_since": LONG_AGO}]


def variants(facts):
    for change in SEAT_CHANGES:
        first, second = facts.seats
        yield facts._replace(seats=(first._replace(**change), second))
        yield facts._replace(seats=(first, second._replace(**change)))
    yield from (facts._replace(**change) for change in TABLE_CHANGES)


@pytest.mark.parametrize("options", [{"pool": "duel", "clock": 60}, {"clock": 0}], ids=str)
def test_a_screen_brought_up_to_date_is_the_same_as_a_new_one(ann, ben, options):
    table = started(ann, ben, **options)
    state, shows = TableState.of(table), Display.read("log tracker")
    for player in (ann, ben, None):
        viewer = Viewer.of(player, site_url="")
        pages = [
            TablePage.of(
                TableState(facts._replace(version=version), table.transcript),
                viewer,
                state.facts.idle_since,
                frozenset(),
            )
            for version, facts in enumerate(variants(state.facts))
        ]
        for before, fresh in permutations([Screen(page, shows, None) for page in pages], 2):
            assert Screen(fresh.page, shows, before).regions == fresh.regions
