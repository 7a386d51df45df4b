"""A club knows its people from one night to the next."""

import pytest
from django.test import Client

from clubs.models import Person
from clubs.services.clubs import create_club
from games.services.players.deletion import delete_account
from moderation.models import Report
from tests.clubs.night import Night, evening, fields_of, season_rows, texts
from tests.staff import act


def person(name):
    return Person.objects.get(name=name)


def post(client, who, action, **fields):
    """Post to a person's page, and return the text of the page that it leads to."""
    return client.post(f"{who.get_absolute_url()}{action}/", fields, follow=True).text


def preview(night, names):
    return night.client.post(f"{night.path}roster/", {"names": names, "step": "check"})


@pytest.fixture
def first(club, director):
    return evening(director, club, "José Muñoz, Mary O’Neil").play_out()


def test_a_known_name_is_the_same_person_whatever_its_accents_or_case(first, club, director):
    second = evening(director, club, "JOSE  MUNOZ, mary o'neil").play_out()
    assert second.names == first.names
    assert season_rows(club) == {"José Muñoz": (2, 2, 20), "Mary O’Neil": (2, 0, -20)}


def test_a_misspelling_is_offered_the_known_name_but_is_not_assumed(first, club, director):
    night = Night(director, club, venue="tiles")
    page = preview(night, "Mary ONeill\njose munoz\nZed")
    assert texts(page, "#ticks select option") == [
        *("This is Mary O’Neil", "Mary ONeill is someone new"),
        *("This is José Muñoz", "jose munoz is someone new"),
    ]
    fields = fields_of(page, "#roster")
    assert fields["who"] == [":Mary ONeill", f"{person('José Muñoz').pk}:jose munoz"]
    who = [f"{person('Mary O’Neil').pk}:Mary ONeill", ":jose munoz"]
    night.post("roster", step="enter", **fields | {"who": who})
    assert night.names == ["Mary O’Neil", "Zed", "jose munoz"]
    other = Night(director, club, venue="tiles")
    assert "could be any of these" in other.refused("roster", names="José Munoz")


def test_two_new_names_that_differ_in_an_accent_are_two_people_only_if_the_director_says(night):
    fields = fields_of(preview(night, "Peña\nPena"), "#roster")
    assert fields["ticked"] == ["Peña"]
    night.post("roster", step="enter", **fields | {"ticked": ["Peña", "Pena"]})
    assert {"Peña", "Pena"} < set(night.names)


@pytest.mark.parametrize("names", ["Pena, Peña", "Jose Munoz, José Muñoz", "かす, かず"])
def test_a_plain_list_goes_straight_in_though_two_names_differ_only_in_a_mark(
    first, club, director, names
):
    assert evening(director, club, names).names == names.split(", ")


def test_a_blank_tick_adds_nobody(club, director):
    fields = {"names": "Ada", "step": "enter", "ticked": " "}
    assert "Tick at least one" in director.post(f"/clubs/{club.slug}/people/add/", fields).text


def test_a_person_of_another_club_cannot_be_chosen(first, ben, client_of):
    other = Night(client_of(ben), create_club(director=ben, name="Other"), venue="tiles")
    fields = {"names": "X", "ticked": "X", "who": f"{person('José Muñoz').pk}:X"}
    assert "no longer in the club’s list" in other.refused("roster", step="enter", **fields)


def test_people_are_added_to_the_club_before_any_event(club, director):
    path = f"/clubs/{club.slug}/people/add/"
    director.post(path, {"names": "Ada\nBea"})
    fields = fields_of(director.post(path, {"names": "ada\nCy", "step": "check"}), "#roster")
    page = director.post(path, fields | {"step": "enter"}, follow=True)
    assert texts(page, "main .rows > li") == ["Ada", "Bea", "Cy"]


def test_a_new_name_shows_in_past_events_and_cannot_be_someone_elses(first, director):
    assert "José Muñoz" in Client().get(first.path).text
    assert "merge the two" in post(director, person("José Muñoz"), "edit", name="mary o’neil")
    assert "needs a name" in post(director, person("José Muñoz"), "edit", name=" ")
    post(director, person("José Muñoz"), "edit", name="Pepe")
    assert texts(Client().get(first.path), ".winners b") == [first.names[1]] == ["Pepe"]


def test_merging_joins_two_spellings_but_not_two_who_played_the_same_night(first, club, director):
    evening(director, club, "Jose Munos, Zed").play_out()
    coming = evening(director, club, "Jose Munos, José Muñoz, Zed")
    jose = person("José Muñoz")
    assert "both played in “Friday”" in post(
        director, jose, "merge", other=person("Mary O’Neil").pk
    )
    assert coming.names == ["Jose Munos", "José Muñoz", "Zed"]
    post(director, jose, "merge", other=person("Jose Munos").pk)
    assert (season_rows(club)["José Muñoz"], club.people.count()) == ((2, 2, 20), 3)
    assert coming.names == ["José Muñoz", "Zed"]


def test_someone_who_was_replaced_by_their_right_name_plays_on_after_the_merge(club, director):
    night = evening(director, club, "Jose Munos, Zed", stages=2)
    night.play_stage()
    night.post("entry", entry=night.entry("Jose Munos"))
    night.post("roster", names="José Muñoz")
    post(director, person("José Muñoz"), "merge", other=person("Jose Munos").pk)
    assert night.play_out().data["standings"][0] == {
        "rank": 1,
        "name": "José Muñoz",
        "wins": 2,
        "difference": 20,
    }


def test_merged_partners_are_not_offered_as_a_pair(club, director):
    night = evening(director, club, "Ada & Adda, Cy & Di", teams="on")
    post(director, person("Ada"), "merge", other=person("Adda").pk)
    assert texts(director.get(f"{night.path}attendance/"), ".ticks label") == ["Cy & Di"]


def test_someone_retired_keeps_their_results_and_is_no_longer_offered(first, club, director):
    following = first.repeat()
    post(director, person("José Muñoz"), "edit", name="José Muñoz", is_retired="on")
    assert texts(director.get(f"{following.path}attendance/"), ".ticks label") == following.names
    assert (following.names, len(season_rows(club))) == (["Mary O’Neil"], 2)
    following.post("roster", names="José Muñoz")
    assert not person("José Muñoz").is_retired


def test_a_linked_account_adds_its_online_results_and_takes_them_away_again(
    first, club, director, ben, cat, client_of
):
    online = evening(director, club, "Ben, Cat", venue="online").play_out()
    jose = person("José Muñoz")
    post(director, jose, "link", name="ben")
    assert (season_rows(club)["José Muñoz"], online.names) == ((2, 2, 20), ["Ben", "Cat"])
    assert "linked to José Muñoz already" in post(
        director, person("Mary O’Neil"), "link", name="Ben"
    )
    assert "different accounts" in post(director, jose, "merge", other=cat.people.get().pk)
    assert "Ben" not in texts(Client().get(jose.get_absolute_url()), ".terms")[0]
    assert jose.get_absolute_url() not in Client().get(online.path).text
    assert "Only a director" in post(client_of(cat), jose, "unlink")
    post(client_of(ben), jose, "unlink")
    assert season_rows(club)["José Muñoz"] == season_rows(club)["Ben"] == (1, 1, 10)


def test_a_deleted_account_leaves_its_results_under_no_name(club, director, ben):
    online = evening(director, club, "Ben, Cat", venue="online").play_out()
    delete_account(player=ben)
    assert ("Ben" in season_rows(club), "Ben" in online.names, len(online.names)) == (
        False,
        False,
        2,
    )


@pytest.mark.parametrize("name", ["Benito", "Ben"])
def test_a_deleted_account_takes_its_online_results_from_a_typed_name(club, director, ben, name):
    evening(director, club, "Ben, Cat", venue="online").play_out()
    tiles = evening(director, club, f"{name}, Zed").play_out()
    post(director, person(name), "link", name="Ben")
    assert season_rows(club)[name] == (2, 2, 20)
    delete_account(player=ben)
    assert (season_rows(club)[name], person(name).player) == ((1, 1, 10), None)
    offered = texts(director.get(f"{tiles.repeat().path}attendance/"), ".ticks label")
    assert offered == [name, "Cat", "Zed"]


def test_ticking_changes_only_the_boxes_that_were_touched(night, club, director):
    second = evening(director, club, "Ada, Bea")
    keys = {one.name: str(one.pk) for one in club.people.all()}
    stale = fields_of(director.get(f"{second.path}attendance/"), "form.card")
    second.post("roster", names="Zoe")
    for _ in range(2):
        second.post("attendance", **stale | {"came": [keys["Bea"], keys["Cy"]]})
    assert second.names == ["Bea", "Cy", "Zoe"]
    fresh = fields_of(director.get(f"{second.path}attendance/"), "form.card")
    second.post("attendance", **fresh | {"came": [*fresh["came"], keys["Ada"]]})
    assert (second.names, second.event.entries.count()) == (["Ada", "Bea", "Cy", "Zoe"], 4)


def test_pairs_that_have_played_are_ticked_as_pairs(club, director):
    evening(director, club, "Ada & Bea, Cy & Di, Ed & Flo", teams="on")
    night = evening(director, club, "Ada & Cy", teams="on")
    ada, bea, ed, flo = (person(name).pk for name in ("Ada", "Bea", "Ed", "Flo"))
    assert "Ada is entered already" in night.refused("attendance", came=f"{ada}-{bea}")
    night.post("attendance", came=f"{ed}-{flo}")
    assert night.names == ["Ada & Cy", "Ed & Flo"]


def test_a_persons_page_has_their_nights_partners_and_opponents(club, director):
    evening(director, club, "Ada, Bea, Cy, Di", format="drive", stages=3).play_out(
        lambda sides: next(side for side in sides if "Ada" in side)
    )
    page = Client().get(person("Bea").get_absolute_url())
    assert texts(page, ".nights tfoot td") == ["2", "1", "\N{MINUS SIGN}10"]
    assert texts(page, "table:not(.nights) tbody tr") == [
        *("Ada 1 1", "Cy 1 0", "Di 1 0"),
        *("Ada 2 0", "Cy 2 1", "Di 2 1"),
    ]


def test_a_moderator_removes_a_name_and_spares_the_clubs_regulars(
    first, club, director, ben, moderator, client_of
):
    night = evening(director, club, "José Muñoz, Rude")
    for kind, key in [("event", night.event.code), ("person", person("Mary O’Neil").pk)]:
        client_of(ben).post(f"/report/{kind}/{key}/")
        act(moderator, "remove_text", Report.objects.latest("pk"))
    assert sorted(one.name[0] for one in club.people.all()) == ["#", "#", "J"]
