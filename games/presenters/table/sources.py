"""What each region of a table's page is drawn from, so that a region is redrawn only if needed."""

from games.presenters.table.page import TablePage
from games.services.play.schedule import NO_CHOICE


def region_sources(page: TablePage) -> dict[str, object]:
    """A value for each region. If the value is equal for two pages, so is the region's HTML."""
    facts, view = page.facts, page.scene.view if page.scene else None
    at, occupants_key = (facts.version, facts.deadline), facts.occupants_key
    ghosts = view.legal_moves if view and view.legal_moves not in NO_CHOICE else ()
    result = view and view.result
    return {
        "state": (at, page.now),
        "turn": (at, page.now),
        "seats": (at, page.offline),
        "board": view and (facts.status, view.train, ghosts, view.turn is None),
        "log": at,
        "tracker": at,
        "strip": view and (view.round_number, view.boneyard_size, view.scores),
        "hand": view
        and (facts.status, view.hand, view.turn is None, view.train.opening, view.train.needed),
        "summary": result and (occupants_key, result),
        "room": (at, page.offline) if facts.is_waiting else None,
        "result": at if facts.is_over else None,
        "absence": (
            facts.status,
            facts.pool,
            facts.is_paused,
            occupants_key,
            page.absence.redraw_key,
        ),
        "recap": page.recap,
        "sheet": view and (len(view.results), occupants_key),
        "about": (facts.status, facts.pool, occupants_key, page.me and page.me.wants_pause),
        "composer": (facts.pool, facts.is_over),
    }


def unversioned_facts(page: TablePage) -> object:
    """The things on a page that can change while the table's version stays the same."""
    return page.offline, page.absence.redraw_key
