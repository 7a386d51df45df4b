"""The tables that this process last stored, kept so that the next move need not read them.

The database stays the truth. If a remembered table is out of date, its commit fails like any other.
"""

from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache

from games.models import Status, Table
from games.selectors.state import TableState
from games.services.play.schedule import DueTask

REMEMBERED_TABLES = 2048


@dataclass
class Remembered:
    table: Table
    state: TableState | None
    """The state that was last sent to the table's listeners, if it came from this table."""
    due: DueTask | None
    """What the referee has to do next, if that has been worked out."""
    is_taken: bool = False


_tables: LRUCache[str, Remembered] = LRUCache(REMEMBERED_TABLES)
_lock = Lock()


def remember(table: Table, *, state: TableState | None = None, due: DueTask | None = None) -> None:
    """Keep a table as it is stored. The caller must not change the table afterwards."""
    # Downtime moves the times of an away seat with no new version, so that table is read afresh.
    is_wanted = table.status == Status.PLAYING and not any(s.away_since for s in table.occupants)
    with _lock:
        if is_wanted:
            _tables[table.code] = Remembered(table, state, due)
        else:
            _tables.pop(table.code, None)


def take_remembered(code: str) -> Remembered | None:
    """A remembered table, which the caller may change. Only one caller gets it."""
    with _lock:
        found = _tables.get(code)
        if found is None or found.is_taken:
            return None
        found.is_taken = True
        return found


def state_before_move(table: Table) -> TableState | None:
    """The state that was remembered with this very object, before it was taken for a move."""
    with _lock:
        found = _tables.get(table.code)
    if found and found.table is table and found.state:
        return found.state if found.state.facts.version + 1 == table.version else None
    return None
