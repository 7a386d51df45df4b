"""Every write to games goes through here, whether from a socket, form, the referee or the admin.

A service that refuses a request raises `RefusedError`, and has changed nothing. The refusal carries
a code and values, and is translated only when it is shown.
"""

# Apps that depend on `games` may use these names. Inside `games`, import from the defining module.
from games.services.analysis.thinking import ask, reviewers
from games.services.play.attendance import mark_at_table, note_shown
from games.services.play.broadcast import bot_group, followers, table_group
from games.services.play.chat import refresh_chat
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.play.forfeits import resign
from games.services.play.schedule import plays_itself
from games.services.play.turns import play_move
from games.services.players.bot_accounts import become_bot
from games.services.players.preferences import remember_book
from games.services.players.withdrawal import withdraw, withdraw_from_rated_play
from games.services.ratings.conduct import check_may_play_rated
from games.services.ratings.ledger import correct_game
from games.services.seating.arranged import UnseatableError, arranged_table
from games.services.seating.challenges import challenge
from games.services.seating.dealing import sit
from games.services.seating.departures import stand_up
from games.services.seating.hosting import set_dealing
from games.services.seating.seats import check_blocks_nobody
from games.services.seating.tables import TableOptions, create_table
