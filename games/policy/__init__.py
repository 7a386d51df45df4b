"""The site's limits, timings and formulas, such as Elo and strikes. No Django and no clock."""

# The apps above `games` may use these names. Inside `games`, import from the defining module.
from games.policy.elo import SCALE, STARTING_RATING, Entrant, Pool, rating_changes, whole
from games.policy.ranking import GAMES_FOR_A_RANK
from games.policy.timing import GUEST_LIMIT, TimeControl
