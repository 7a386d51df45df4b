"""Forms for views and sockets. They check the shape of a request; services decide the rest."""

# The apps above `games` may use these names. Inside `games`, import from the defining module.
from games.forms.fields import MAX_ID, pick, seats_field, switch, teams_field
from games.forms.new_table import ChallengeForm, NewTableForm, unrated_if_needed
from games.forms.rules import RulesForm
from games.forms.table import cleaned
