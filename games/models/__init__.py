from games.models.cases import Case, Concern, Report
from games.models.chat import Message, Preset
from games.models.conduct import Conduct, Offence
from games.models.heartbeat import Heartbeat
from games.models.moderation_log import ModerationEntry, Verb
from games.models.ratings import Rating, RatingChange
from games.models.reviews import Grade, Review
from games.models.seats import Seat
from games.models.seeks import Seek
from games.models.tables import Origin, Outcome, Status, Table
from games.models.transcript import Author, Transcript

__all__ = [
    "Author",
    "Case",
    "Concern",
    "Conduct",
    "Grade",
    "Heartbeat",
    "Message",
    "ModerationEntry",
    "Offence",
    "Origin",
    "Outcome",
    "Preset",
    "Rating",
    "RatingChange",
    "Report",
    "Review",
    "Seat",
    "Seek",
    "Status",
    "Table",
    "Transcript",
    "Verb",
]
