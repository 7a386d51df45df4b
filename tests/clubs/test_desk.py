"""The director's desk and the score pad record what the people at the table meant."""

import pytest
from django.test import Client

from clubs.models import Entry, Match
from tests.clubs.night import evening, fields_of


@pytest.fixture
def match(night):
    night.post("pair")
    return Match.objects.first()


def write(match, *pips, **more):
    """Submit the pad's form as a phone would. Return the page if refused, or else ""."""
    phone, path = Client(), f"/pad/{match.pad_code}/"
    fields = fields_of(phone.get(path, more), "#pad") | {f"pips{n}": p for n, p in enumerate(pips)}
    return phone.post(path, fields).text


def rounds(match):
    return Match.objects.get(pk=match.pk).pad_rounds


def desk(night):
    return fields_of(night.client.get(night.path), ".result-form")


@pytest.mark.parametrize("absent", [0, 1])
def test_totals_that_are_no_longer_the_pads_are_refused(night, match, absent):
    pressed = {"absent": match.entry_ids[:absent]}
    write(match, 0, 23)
    write(match, 6, 0)
    stale = desk(night)
    write(match, 40, 0)
    response = night.client.post(f"{night.path}result/", stale | pressed)
    assert "pad now says 23\N{EN DASH}46" in response.text
    assert night.matches[0]["points"] is None
    night.post("result", **fields_of(response, ".result-form"))
    assert night.matches[0]["points"] == [23, 46]


def test_a_director_who_has_seen_the_pad_may_type_other_totals(night, match):
    write(match, 0, 23)
    night.post("result", **desk(night) | {"second": 30})
    assert night.matches[0]["points"] == [23, 30]


@pytest.mark.parametrize("absent", [0, 2])
def test_a_result_is_taken_back_and_its_pad_opens_again(night, match, absent):
    night.post("result", match=match.pk, first=5, second=0, absent=match.entry_ids[:absent])
    assert "take it back" in write(match, 0, 9)
    undo = fields_of(night.client.get(night.path), ".just-given")
    for _ in range(2):
        night.post("take-back", **undo)
    assert (write(match, 0, 9), night.matches[0]["points"]) == ("", None)
    assert night.client.get(f"{night.path}changes/").text.count("Took back") == 1
    night.post("result", match=match.pk, first=9, second=0)
    assert "Meanwhile" in night.refused("take-back", **undo)


def test_taking_back_a_last_result_reopens_the_event_and_undoes_a_withdrawal(night):
    night.post("entry", entry=Entry.objects.first().pk)
    for _ in range(2):
        night.post("pair")
        for last in night.matches:
            night.post("result", **night.absent(last, 0, 1))
    assert (night.event.ended_at is None, Entry.objects.filter(is_withdrawn=False).count()) == (
        False,
        0,
    )
    night.post("take-back", match=last["id"])
    assert (night.event.ended_at, Entry.objects.filter(is_withdrawn=False).count()) == (None, 2)


def test_an_empty_box_is_not_taken_for_0(match):
    assert "0 for a side that went out" in write(match, 9, "")
    assert rounds(match) == []


def test_any_round_can_be_corrected(match):
    for pips in [(0, 10), (20, 0), (0, 30)]:
        write(match, *pips)
    assert write(match, 5, round=1) == ""
    assert rounds(match) == [[5, 10], [20, 0], [0, 30]]
    assert "ended in round 2" in write(match, 120, round=2)


def test_a_forms_address_leads_back_to_its_page(night):
    assert night.client.get(f"{night.path}roster/").url == night.path


@pytest.mark.parametrize(
    ("page", "change"),
    [
        ("event", {"starts_at": "2990-01-15T20:00", "is_outside_season": "on", "stages": "7"}),
        ("person", {"head_start": "20", "is_retired": "on"}),
        ("season", {"last_day": "2990-06-30", "best_nights": "3"}),
        ("club", {"open": [], "description": "On Fridays"}),
    ],
)
def test_a_stale_edit_form_keeps_what_another_tab_changed(club, director, page, change):
    night = evening(director, club, "Ada, Bea", starts_at="2990-01-08T19:30")
    season = club.seasons.create(name="Winter", first_day="2989-09-01", last_day="2990-04-30")
    path = {
        "event": f"{night.path}edit/",
        "person": f"{club.people.first().get_absolute_url()}edit/",
        "season": f"{club.get_absolute_url()}seasons/{season.pk}/",
        "club": f"{club.get_absolute_url()}edit/",
    }[page]
    stale = fields_of(director.get(path), "form.card")
    for fields in (change, {"name": "Renamed"}):
        assert director.post(path, stale | fields).status_code == 302
    stored = fields_of(director.get(path), "form.card")
    assert {name: stored.get(name, [[]])[0] for name in change} == change
    assert stored["name"] == ["Renamed"]
