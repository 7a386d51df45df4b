import io
from datetime import UTC, date, datetime

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from clubs.models import Event, Season
from tests.clubs.night import Night, evening, fields_of, season_rows, texts

WINTER = {"name": "Winter", "first_day": "2030-09-01", "last_day": "2031-04-30"}


@pytest.fixture
def on_day(club, ann, client_of):
    """A function that moves to a day, and plays a night on it that `winner` wins by `points`."""
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False) as traveller:

        def play(day, winner="Ada", points=10, **options):
            traveller.move_to(datetime.fromisoformat(f"{day}T20:00Z"))
            night = evening(client_of(ann), club, "Ada, Bea", **options)
            night.post("pair")
            (match,) = night.matches
            totals = [points * (name == winner) for name in match["sides"]]
            night.post("result", match=match["id"], first=totals[0], second=totals[1])
            return night

        yield play


def set_season(night, **fields):
    return night.client.post(f"{night.event.club.get_absolute_url()}seasons/", WINTER | fields)


def test_a_club_keeps_calendar_years_until_it_sets_a_season_and_then_keeps_the_past(on_day, club):
    on_day("2030-03-01")
    on_day("2030-12-31")
    last = on_day("2031-01-01", "Bea", 4)
    assert season_rows(club) == {"Bea": (1, 1, 4), "Ada": (1, 0, -4)}
    assert season_rows(club, season="2030")["Ada"] == (2, 2, 20)
    set_season(last)
    assert season_rows(club) == {"Ada": (2, 1, 6), "Bea": (2, 1, -6)}
    assert season_rows(club, season="2030")["Ada"] == (1, 1, 10)
    page = Client().get(club.get_absolute_url())
    assert texts(page, "[aria-label=Seasons] a") == ["Winter", "2030"]


def test_only_the_best_nights_count_and_each_is_linked(on_day, club):
    nights = [on_day("2030-10-01", points=5), on_day("2030-10-08", "Bea"), on_day("2030-10-15")]
    nights.append(on_day("2030-10-22", points=90, is_outside_season="on"))
    set_season(nights[-1], best_nights=2)
    assert season_rows(club) == {"Ada": (3, 2, 15), "Bea": (3, 1, 5)}
    page = Client().get(club.people.get(name="Ada").get_absolute_url())
    assert [night.path in page.text for night in nights] == [True] * 4
    assert texts(page, ".uncounted small") == [f"{n} Oct 2030 · Not counted" for n in (22, 8)]
    book = load_workbook(io.BytesIO(Client().get(f"/clubs/{club.slug}/season.xlsx").content))
    assert list(book["Season"].values)[1] == (1, "Ada", 3, 2, 2, 15)
    assert [row[6] for row in book["Nights"].values if row[0] == "Ada"] == ["Yes", "No", "Yes"]


def test_a_correction_changes_the_table_but_never_the_nights_date(on_day, club):
    night = on_day("2030-12-30")
    client, match = on_day("2031-01-06").client, night.event.matches.get()
    night.post("take-back", client, match=match.pk)
    night.post("result", client, match=match.pk, first=match.points[1], second=match.points[0])
    assert season_rows(club, season="2030")["Ada"] == (1, 0, -10)


def test_a_night_that_was_typed_in_later_can_be_given_its_date(on_day):
    night = on_day("2031-01-06")
    night.post("edit", name="Friday", starts_at="2030-12-31T23:30", zone="America/Bogota")
    assert night.event.day == date(2030, 12, 31)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"first_day": "2031-04-30", "last_day": "2031-06-01"}, "in the season “Winter”"),
        ({"first_day": "2032-01-02", "last_day": "2032-01-01"}, "before the first day"),
        ({"first_day": "0031-05-01"}, "Check the year"),
    ],
)
def test_a_season_with_bad_dates_is_refused(night, fields, why):
    set_season(night)
    assert (why in set_season(night, **fields).text, Season.objects.count()) == (True, 1)


def test_deleting_a_season_keeps_its_results(on_day, club):
    night = on_day("2030-10-01")
    set_season(night)
    night.client.post(f"/clubs/{club.slug}/seasons/{Season.objects.get().pk}/", {"delete": ""})
    assert (Season.objects.count(), season_rows(club)["Ada"]) == (0, (1, 1, 10))


def test_a_new_events_form_starts_like_the_last_and_a_final_is_seeded_from_the_season(
    club, director
):
    evening(
        director, club, "Ada, Bea, Cy, Di", format="drive", stages=2, book="traditional"
    ).play_out()
    path, first = f"/clubs/{club.slug}/events/new/", Event.objects.get()
    again = Night(director, club, **form_of(director.get(path)) | {"name": "Again"}).event
    assert [getattr(again, name) for name in SAME] == [getattr(first, name) for name in SAME]
    final = Night(director, club, **form_of(director.get(f"{path}?final={first.day.year}"))).event
    assert (final.format, final.seed_day, final.is_outside_season) == ("knockout", first.day, True)


SAME = ("venue", "format", "stages", "rule_values")


def form_of(response):
    return fields_of(response, ".event-form")


def test_a_director_downloads_everything(night, club, director):
    night.post("pair")
    Client().post(
        f"/pad/{night.event.matches.first().pad_code}/", {"seen": 0, "pips0": 4, "pips1": 0}
    )
    set_season(night)
    book = load_workbook(io.BytesIO(director.get(f"/clubs/{club.slug}/results.xlsx").content))
    assert {sheet.title: sheet.max_row - 1 for sheet in book} == {
        "Standings": 5,
        "Matches": 5,
        "Score pads": 2,
        "Events": 1,
        "Changes": 3,
        "Seasons": 1,
        "People": 5,
        "Members": 4,
        "Club": 1,
    }


def test_a_clubs_page_takes_the_same_queries_however_many_events_it_has(club, director):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert director.get(club.get_absolute_url()).status_code == 200
        return len(made)

    night, counts = evening(director, club, "Ada, Bea, Cy"), []
    for _ in range(10):
        night = night.play_out().repeat()
        counts.append(queries())
    assert len(set(counts[1:])) == 1


@pytest.mark.parametrize("is_seeded", [True, False])
def test_a_final_after_the_last_day_leaves_the_seasons_table_on_show(on_day, club, is_seeded):
    night = on_day("2031-04-25")
    set_season(night)
    key = Season.objects.get().key
    seeds = f"season:{key}" * is_seeded
    on_day("2031-05-03", "Bea", name="Cup", format="knockout", seeds=seeds, is_outside_season="on")
    assert season_rows(club) == {"Ada": (1, 1, 10), "Bea": (1, 0, -10)}
    assert ("Cup" in Client().get(club.get_absolute_url()).text) == is_seeded
    for page in ("", "standings/"):
        assert f"/?season={key}" in Client().get(night.path + page).text
