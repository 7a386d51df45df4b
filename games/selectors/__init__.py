"""Reads. Nothing here writes."""

from games.selectors.export import finished_records
from games.selectors.facts import SeatFacts, TableFacts
from games.selectors.history import unfinished_tables
from games.selectors.leaderboard import PAGE_SIZE, Leaderboard, unlisted_players
from games.selectors.profile import form_of
from games.selectors.ratings import withheld_winners
from games.selectors.records import (
    Agreement,
    agreement,
    ended_table,
    exported_record,
    recorded_names,
)
from games.selectors.state import TableState, table_state, unpack_state

# What the apps above `games` may use. Inside `games`, import from the module that defines it.
__all__ = [
    "PAGE_SIZE",
    "Agreement",
    "Leaderboard",
    "SeatFacts",
    "TableFacts",
    "TableState",
    "agreement",
    "ended_table",
    "exported_record",
    "finished_records",
    "form_of",
    "recorded_names",
    "table_state",
    "unfinished_tables",
    "unlisted_players",
    "unpack_state",
    "withheld_winners",
]
