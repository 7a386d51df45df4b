from clubs.models.clubs import Club, Member
from clubs.models.events import Change, Entry, Event, Format, Venue, Verb
from clubs.models.matches import Match, Result
