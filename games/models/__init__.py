from games.models.chat import Message, Preset
from games.models.conduct import Conduct, Offence
from games.models.departures import Cause, Departure
from games.models.faults import Fault
from games.models.heartbeat import Heartbeat
from games.models.ratings import Rating, RatingChange
from games.models.reviews import Grade, Review
from games.models.seats import Seat
from games.models.seeks import Seek
from games.models.tables import Outcome, Status, Table
from games.models.terms import Origin
from games.models.transcript import Author, Transcript

__all__ = [
    "Author",
    "Cause",
    "Conduct",
    "Departure",
    "Fault",
    "Grade",
    "Heartbeat",
    "Message",
    "Offence",
    "Origin",
    "Outcome",
    "Preset",
    "Rating",
    "RatingChange",
    "Review",
    "Seat",
    "Seek",
    "Status",
    "Table",
    "Transcript",
]
