from games.models.chat import Message, Preset
from games.models.conduct import Conduct, Offence
from games.models.departures import Cause, Departure
from games.models.heartbeat import Heartbeat
from games.models.labels import POOL_LABELS, clock_name
from games.models.ratings import Rating, RatingChange
from games.models.seats import Seat
from games.models.seeks import Seek
from games.models.tables import CODE_LENGTH, LIVE, Outcome, Status, Table, new_code
from games.models.terms import Origin
from games.models.transcript import Author, Transcript
