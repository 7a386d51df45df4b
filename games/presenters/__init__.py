"""From a SeatView and a table's public facts to what templates draw. No queries, no secrets."""

from games.presenters.chart import Chart, line_chart
from games.presenters.regions import (
    PLAY_REGIONS,
    Regions,
    frame,
    notice,
    render_region,
    render_regions,
)
from games.presenters.table.about import rule_tags
from games.presenters.table.hand import choice, on_offer
from games.presenters.table.invitation import is_loopback, qr_code, site_url
from games.presenters.table.result import ending_of
from games.presenters.table.scene import Scene
from games.presenters.table.scores import MINUS

# What the apps above `games` may use. Inside `games`, import from the module that defines it.
__all__ = [
    "MINUS",
    "PLAY_REGIONS",
    "Chart",
    "Regions",
    "Scene",
    "choice",
    "ending_of",
    "frame",
    "is_loopback",
    "line_chart",
    "notice",
    "on_offer",
    "qr_code",
    "render_region",
    "render_regions",
    "rule_tags",
    "site_url",
]
