"""Next week's event, at a press or by itself, and the club's calendar."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
import time_machine
from django.test import Client

from clubs.models import Club, Event
from clubs.services.clubs import leave_club
from tests.clubs.night import Night, attend, evening, fields_of

pytestmark = pytest.mark.django_db(transaction=True)

MADRID = ZoneInfo("Europe/Madrid")
OPTIONS = ("name", "format", "venue", "stages", "rule_values", "clock", "rated")


@pytest.fixture
def traveller():
    with time_machine.travel(datetime(2030, 3, 20, tzinfo=UTC), tick=False) as traveller:
        yield traveller


def weekly(client, club, start):
    return evening(client, club, "Ada, Bea", starts_at=start, zone=str(MADRID), repeats_weekly="on")


def starts():
    found = Event.objects.order_by("pk").values_list("starts_at", flat=True)
    return [f"{start.astimezone(MADRID):%d %b %H:%M}" for start in found]


@pytest.mark.parametrize("options", [{"format": "drive"}, {"format": "knockout"}, {"players": 4}])
def test_repeat_keeps_the_options_and_people_and_makes_one_event(club, director, options):
    night = evening(director, club, "Ada, Bea, Cy, Di", book="traditional", **options)
    planned = [getattr(night.event, name) for name in OPTIONS]
    following = night.play_out().repeat()
    assert [getattr(following.event, name) for name in OPTIONS] == planned
    assert (following.names, following.data["stages"]) == (night.names, [])
    assert (night.repeat().path, Event.objects.count()) == (following.path, 2)
    following.play_out()
    assert night.repeat().event.follows == following.event


def test_an_online_repeat_enters_only_willing_members_who_must_check_in(
    traveller, club, director, ben, cat, client_of
):
    night = evening(
        director, club, "Ann, Ben, Cat, Dev", venue="online", starts_at="2030-03-20T00:30"
    )
    night.post("pair")
    night.post("withdraw", client_of(ben))
    leave_club(club=club, player=cat)
    following = night.repeat()
    assert following.names == ["Ann", "Dev"]
    assert "ready to play" in following.refused("pair")


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("2030-03-29T19:00", ["29 Mar 19:00", "05 Apr 19:00", "12 Apr 19:00"]),
        ("2030-10-25T19:00", ["25 Oct 19:00", "01 Nov 19:00", "08 Nov 19:00"]),
        ("2030-03-24T02:30", ["24 Mar 02:30", "31 Mar 03:30", "07 Apr 02:30"]),
    ],
)
def test_a_weekly_event_keeps_its_local_time(traveller, club, director, start, expected):
    night = weekly(director, club, start)
    attend()
    assert Event.objects.count() == 1
    night.play_out()
    attend()
    traveller.move_to(Event.objects.latest("pk").starts_at + timedelta(days=1))
    attend()
    assert starts() == expected
    assert [event.repeats_weekly for event in Event.objects.order_by("pk")] == [False, False, True]
    assert Event.objects.latest("pk").entries.count() == 2


def test_weeks_that_were_missed_are_skipped_and_an_unplayed_series_stops(traveller, club, director):
    weekly(director, club, "2030-03-22T19:00")
    for _ in range(6):
        traveller.shift(timedelta(weeks=2))
        attend()
    assert starts() == ["22 Mar 19:00", "05 Apr 19:00", "19 Apr 19:00", "03 May 19:00"]
    last = Event.objects.latest("pk")
    assert "Stopped repeating" in Client().get(last.get_absolute_url()).text


def test_a_press_takes_over_from_the_weekly_repeat_and_editing_stops_it(traveller, club, director):
    night = weekly(director, club, "2030-03-22T19:00")
    following = night.repeat()
    night.play_out()
    attend()
    assert (Event.objects.count(), following.event.repeats_weekly) == (2, True)
    fields = fields_of(director.get(f"{following.path}edit/"), "form.card")
    del fields["repeats_weekly"]
    following.post("edit", **fields)
    following.play_out()
    attend()
    assert Event.objects.count() == 2


def test_a_weekly_event_needs_a_start(club, director):
    fields = {"name": "Friday", "repeats_weekly": "on"}
    assert "needs a start time" in director.post(f"/clubs/{club.slug}/events/new/", fields).text


def test_the_feed_has_every_timed_event_and_a_private_one_needs_a_current_member(
    traveller, club, director, ben, client_of
):
    weekly(director, club, "2030-03-29T19:00").repeat()
    Night(director, club)
    Club.objects.update(is_open=False)
    link = client_of(ben).get(club.get_absolute_url()).context["feed"]
    events = icalendar.Calendar.from_ical(Client().get(link).content).events
    assert sorted(event.start.hour for event in events) == [17, 18]
    assert Client().get(f"{link}x").status_code == 403
    leave_club(club=club, player=ben)
    assert Client().get(link).status_code == 403


@pytest.mark.parametrize(("ended_on", "expected"), [(22, "29 Mar 19:00"), (29, "05 Apr 19:00")])
def test_a_repeat_just_after_the_usual_start_is_tonight_unless_tonight_was_played(
    traveller, club, ann, client_of, ended_on, expected
):
    start = {"starts_at": "2030-03-22T19:00", "zone": str(MADRID)}
    night = evening(client_of(ann), club, "Ada, Bea", **start)
    traveller.move_to(datetime(2030, 3, ended_on, 19, 5, tzinfo=MADRID))
    night.play_out()
    traveller.move_to(datetime(2030, 3, 29, 19, 10, tzinfo=MADRID))
    night.repeat()
    assert starts()[1] == expected
