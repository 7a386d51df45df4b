"""Running an event through its routes, as a director would."""

import csv
import io
from copy import copy

from django.test import Client
from django.utils import timezone

from clubs.forms.desk import SIDE_FIELDS
from clubs.models import Event
from clubs.services.attendance import add_roster
from clubs.services.automatic import EVENT_JOBS
from clubs.services.clubs import create_club
from clubs.services.events import create_event
from clubs.services.stages import pair_stage
from games.services.seating.tables import TableOptions
from tests.jobs import run_due_jobs
from tests.markup import soup


class Night:
    def __init__(self, client, club, **options):
        self.client = client
        self.path = client.post(
            f"/clubs/{club.slug}/events/new/", {"name": "Friday", **options}
        ).url

    @property
    def event(self):
        return Event.objects.get(code=self.path.split("/")[2])

    def post(self, action, client=None, **fields):
        """Post to one of the event's actions, and assert that it is accepted."""
        response = (client or self.client).post(f"{self.path}{action}/", fields)
        assert response.get("Location", "").startswith(("/e/", "/clubs/")), response.text

    def refused(self, action, client=None, **fields):
        """Post to one of the event's actions, assert that it is refused, and return the message."""
        response = (client or self.client).post(f"{self.path}{action}/", fields)
        assert response.status_code == 400
        return soup(response).select_one(".refusal").text

    @property
    def data(self):
        return self.client.get(f"{self.path}event.json").json()

    @property
    def matches(self):
        return [match for match in self.data["stages"][-1] if match["sides"][1]]

    @property
    def names(self):
        return sorted(row["name"] for row in self.data["standings"])

    def entry(self, name):
        return next(one.pk for one in self.event.entries.order_by("-pk") if name in one.names)

    def absent(self, match, *sides):
        """The fields that say that these sides of a match, from `data`, did not come."""
        return {"match": match["id"], "absent": [self.entry(match["people"][n][0]) for n in sides]}

    def score(self, match, winner=min):
        """Give a match to one of its sides by 10. By default, the first in the alphabet wins."""
        points = [10 * (side == winner(match["sides"])) for side in match["sides"]]
        self.post("result", match=match["id"], **dict(zip(SIDE_FIELDS, points, strict=False)))

    def play_stage(self, winner=min):
        self.post("pair")
        for match in self.matches:
            self.score(match, winner)

    def play_out(self, winner=min):
        while not self.event.ended_at:
            self.play_stage(winner)
        return self

    def repeat(self):
        following = copy(self)
        following.path = self.client.post(f"{self.path}repeat/").url
        return following


def evening(client, club, names, **options):
    """An event with real tiles and these names, separated by commas."""
    night = Night(client, club, **{"venue": "tiles", "stages": 1} | options)
    night.post("roster", names=names.replace(", ", "\n"))
    return night


def texts(response, selector):
    found = soup(response).select(selector)
    return [" ".join(element.get_text(" ").split()) for element in found]


def attend():
    run_due_jobs(EVENT_JOBS)


def an_event(director, names, *, club=None, **details):
    """Like `evening`, but through the services, since a browser test cannot use Django's client."""
    club = club or create_club(director=director, name="Sevens", is_open=True)
    usual = {"venue": "tiles", "stages": 2, "starts_at": timezone.now(), "options": TableOptions()}
    event = create_event(club=club, director=director, name="Friday", **usual | details)
    add_roster(event=event, director=director, listed=[(name,) for name in names.split(", ")])
    return event


def paired(event):
    """Pair the event's next stage, and return its first match."""
    event.refresh_from_db()
    pair_stage(event=event, director=event.written_by)
    return event.matches.filter(has_result=False).first()


def a_match(director):
    """Create an open club and an event with real tiles, and return the event's first match."""
    return paired(an_event(director, "Ada, Bea, Cy"))


def fields_of(response, selector):
    """The fields that a browser would submit for the form at `selector`, left unedited."""
    form, fields = soup(response).select_one(selector), {}
    for field in form.select("textarea, input:not([type=checkbox], [type=radio]), input[checked]"):
        value = (
            field.text.removeprefix("\n") if field.name == "textarea" else field.get("value", "")
        )
        is_bare_tick = field.get("type") == "checkbox" and not value
        fields.setdefault(field["name"], []).append("on" if is_bare_tick else value)
    for select in form.select("select"):
        option = select.select_one("[selected]") or select.option
        fields.setdefault(select["name"], []).append(option.get("value", option.text))
    return fields


def season_rows(club, **query):
    return figures_in(Client().get(f"/clubs/{club.slug}/season.csv", query))


def figures_in(response):
    """Each person's nights, wins and difference, from a season's CSV."""
    figures = ("Nights", "Wins", "Difference")
    rows = csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))
    return {row["Name"]: tuple(int(row[name]) for name in figures) for row in rows}
