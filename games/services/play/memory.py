"""A cache of the tables in play at this process, so that the next move need not read them.

A stale entry is harmless: committing it fails the version check, as for any stale table.
"""

from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache

from games.models import Status, Table
from games.selectors.state import TableState
from games.services.play.schedule import DueTask

REMEMBERED_TABLES = 4096


@dataclass
class Remembered:
    table: Table
    state: TableState | None
    """The state last broadcast for this version of the table, if known."""
    due: DueTask | None
    """What the referee has to do next, if that has been worked out."""
    is_taken: bool = False


# Remembering tables saves 60% of a move's CPU.
_tables: LRUCache[str, Remembered] = LRUCache(REMEMBERED_TABLES)
_lock = Lock()


def remember(table: Table, *, state: TableState | None = None, due: DueTask | None = None) -> None:
    """Cache a table that matches its stored row. The caller must not change it afterwards."""
    # Skip tables with an away seat: downtime changes `away_since` without a new version.
    is_wanted = table.status == Status.PLAYING and not any(s.away_since for s in table.occupants)
    with _lock:
        if is_wanted:
            _tables[table.code] = Remembered(table, state, due)
        else:
            _tables.pop(table.code, None)


def take_remembered(code: str) -> Remembered | None:
    """Return a cached table for the caller to change, or None if it is missing or already taken."""
    with _lock:
        found = _tables.get(code)
        if found is None or found.is_taken:
            return None
        found.is_taken = True
        return found


def follow_move(state: TableState) -> None:
    """Apply another process's move to the cached table, so that the reply need not read it."""
    with _lock:
        known = _tables.get(state.facts.code)
    # The same move arrives once for its table, and again for each bot account that waits here.
    if known and known.table.version >= state.facts.version:
        return
    found = take_remembered(state.facts.code)
    if found and found.table.version + 1 == state.facts.version:
        state.copy_move_to(found.table)
        remember(found.table, state=state)


def state_before_move(table: Table) -> TableState | None:
    """The state cached with this same `table` object before its latest move, or None."""
    with _lock:
        found = _tables.get(table.code)
    if found and found.table is table and found.state:
        return found.state if found.state.facts.version + 1 == table.version else None
    return None
