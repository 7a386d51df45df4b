"""Running an event through its routes, as a director would."""

from bs4 import BeautifulSoup
from django.utils import timezone

from clubs.models import Event
from clubs.services.clubs import create_club
from clubs.services.entries import add_roster
from clubs.services.events import create_event
from clubs.services.online import EVENT_JOBS
from clubs.services.stages import pair_stage
from games.services.seating.tables import TableOptions
from tests.jobs import run_due_jobs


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
        return BeautifulSoup(response.text, "html.parser").select_one(".refusal").text

    @property
    def data(self):
        return self.client.get(f"{self.path}event.json").json()

    @property
    def matches(self):
        return [match for match in self.data["stages"][-1] if match["sides"][1]]

    def play_stage(self):
        """Pair and score a stage. In each match, the name first in the alphabet wins by 10."""
        self.post("pair")
        for match in self.matches:
            first, second = (10, 0) if match["sides"][0] < match["sides"][1] else (0, 10)
            self.post("result", match=match["id"], first=first, second=second)


def attend():
    run_due_jobs(EVENT_JOBS)


def a_match(director):
    """Create an open club and an event with real tiles, and return the event's first match."""
    club = create_club(director=director, name="Sevens", is_open=True)
    details = {
        "venue": "tiles",
        "stages": 2,
        "starts_at": timezone.now(),
        "options": TableOptions(),
    }
    event = create_event(club=club, director=director, name="Friday", **details)
    add_roster(event=event, director=director, listed=[("Ada",), ("Bea",), ("Cy",)])
    pair_stage(event=Event.objects.get(pk=event.pk), director=director)
    return event.matches.first()


def fields_of(response, selector):
    """The fields that a browser would submit for the form at `selector`, left unedited."""
    form, fields = BeautifulSoup(response.text, "html.parser").select_one(selector), {}
    for field in form.select("textarea, input:not([type=checkbox]), input[checked]"):
        value = field.text[1:] if field.name == "textarea" else field.get("value", "")
        is_bare_tick = field.get("type") == "checkbox" and not value
        fields.setdefault(field["name"], []).append("on" if is_bare_tick else value)
    return fields
