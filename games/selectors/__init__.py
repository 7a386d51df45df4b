"""Read-only queries about games. Nothing here writes to the database."""

# The apps above `games` may use these names. Inside `games`, import from the defining module.
from games.selectors.duels import last_book
from games.selectors.export import finished_records
from games.selectors.facts import SeatFacts, TableFacts
from games.selectors.history import unfinished_tables
from games.selectors.leaderboard import PAGE_SIZE, Leaderboard, leaderboard_tabs, unlisted_players
from games.selectors.lobby import tables_open_to_bots
from games.selectors.people import online_bots
from games.selectors.profile import win_loss_record
from games.selectors.ratings import withheld_winners
from games.selectors.records import (
    Agreement,
    agreement,
    ended_table,
    exported_record,
    recorded_names,
)
from games.selectors.state import TableState, table_state
