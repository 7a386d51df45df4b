"""Presenters turn a SeatView and a table's public facts into what the templates show.

They reveal no hidden tiles, and make no database queries except in `Viewer.of`.
"""

# The apps above `games` may use these names. Inside `games`, import from the defining module.
from games.presenters.explanations import Explained, ShownMove, explained
from games.presenters.regions import (
    PLAY_REGIONS,
    Regions,
    frame,
    notice,
    render_region,
    render_regions,
)
from games.presenters.steps import Steps
from games.presenters.table.about import rounds_tag, rule_tags, rules_query, seating_tag
from games.presenters.table.invitation import is_loopback, link_to, qr_code
from games.presenters.table.result import ending_of
from games.presenters.table.scene import Scene
from games.presenters.table.scores import MINUS
