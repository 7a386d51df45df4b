from clubs.models.clubs import Club, Member, Person, Season
from clubs.models.entries import Entry
from clubs.models.events import Event, Format, Venue
from clubs.models.log import Change, Verb
from clubs.models.matches import Match
