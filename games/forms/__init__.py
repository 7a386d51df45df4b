"""What the edges accept. Forms check the shape of a request; services decide the rest."""

from games.forms.browsing import PositionForm
from games.forms.fields import MOST_SEATS, pick, switch
from games.forms.new_table import ChallengeForm, NewTableForm, as_rated_as_can_be
from games.forms.table import cleaned

# What the apps above `games` may use. Inside `games`, import from the module that defines it.
__all__ = [
    "MOST_SEATS",
    "ChallengeForm",
    "NewTableForm",
    "PositionForm",
    "as_rated_as_can_be",
    "cleaned",
    "pick",
    "switch",
]
