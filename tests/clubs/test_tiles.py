"""A night with real tiles."""

import csv
import io

import pytest
from bs4 import BeautifulSoup
from django.test import Client

from accounts.refusals import RefusedError
from clubs.models import Entry, Match
from clubs.roster import read_roster
from clubs.services.stages import draft_stage, store_stage
from games.models import Rating
from tests.clubs.night import Night


@pytest.fixture
def night(club, ann, client_of):
    night = Night(client_of(ann), club, venue="tiles", stages=2, rated="on")
    night.post("roster", names="Ada\nBea\nCy\nDi\nEd")
    return night


@pytest.mark.parametrize(
    "text",
    [
        "José Ruiz\tأمل\n李明\t=1+1",
        "\ufeff José\u00a0 Ruiz \t أمل\t\r\n\r\n\t\r\n李明\t=1+1\r\n",
        '1. Jose\u0301 Ruiz, أمل\n2) "李明"\t"=1+1"',
        "• José Ruiz & أمل\r- 李明\t=1+1",
        "#\tPlayer 1\tPlayer 2\n1\tJosé Ruiz & أمل\n2\t李明\t=1+1\n3\t\t",
        '1.\u2060 \u2060José Ruiz\u060c أمل,\n2)"李明"\uff0c"=1+1"\n3. \n4.',
        "Nombres:\n1- José Ruiz; أمل\n2 - 李明\t=1+1",
    ],
)
def test_a_list_reads_the_same_however_it_was_pasted(text):
    assert read_roster(text, in_pairs=True) == [("José Ruiz", "أمل"), ("李明", "=1+1")]


@pytest.mark.parametrize(
    ("names", "why"),
    [
        ("Flo\nGus\n FLO", "“FLO” is in the list twice"),
        ("Flo\nada", "ada is entered already"),
        ("Flo\nGus\tHal", "Line 2 has several columns"),
        ("x" * 61, "more than 60 characters"),
        ("\n".join(f"Player {n}" for n in range(252)), "256 entries at most"),
    ],
)
def test_a_bad_list_is_refused_whole_with_its_cause_and_is_not_lost(night, names, why):
    page = BeautifulSoup(night.post("roster", names=names), "html.parser")
    assert why in page.select_one(".refusal").text
    assert (page.textarea.text.strip(), Entry.objects.count()) == (names, 5)


def test_a_whole_night_with_a_late_entry_a_no_show_and_a_correction(night, club):
    night.play_stage()
    (bye,) = (match["sides"][0] for match in night.data["stages"][0] if not match["sides"][1])
    assert {"name": bye, "wins": 1, "difference": 0, "rank": 3} in night.data["standings"]
    corrected = night.matches[0]
    night.post("roster", names="Zoe")
    night.post("pair")
    *others, last = night.matches
    assert " – ".join(last["sides"]) in night.post("pair")  # noqa: RUF001
    assert "cannot end level" in night.post("result", match=last["id"], first=7, second=7)
    for match in others:
        night.post("result", match=match["id"], first=250, second=0)
    night.post("result", match=last["id"], absent="first")
    night.post("result", match=corrected["id"], first=1, second=2)

    assert night.data["stages"][0][0]["points"] == [1, 2]
    assert sum(row["wins"] for row in night.data["standings"]) == 6
    assert max(row["difference"] for row in night.data["standings"]) <= 110
    assert "This event is over" in night.post("pair")
    page = Client().get(night.path).text
    assert all(line in page for line in ("Won by", "Entered Zoe.", "Corrected stage 1", "No-show"))
    assert night.data["standings"][0]["name"] in Client().get(club.get_absolute_url()).text
    assert not Rating.objects.exists()


def test_two_directors_pressing_pair_make_one_stage(night, ann):
    drafts = [draft_stage(night.event) for _ in range(2)]
    store_stage(drafts[0], drafts[0].find(), ann)
    with pytest.raises(RefusedError, match="paired already"):
        store_stage(drafts[1], drafts[1].find(), ann)
    assert "paired already" in night.post("pair", stage=1)
    assert len(night.data["stages"]) == 1


def test_a_pairing_is_undone_only_while_it_has_no_result(night):
    night.post("pair")
    assert (night.post("undo", stage=1), night.data["stages"]) == ("", [])
    night.play_stage()
    assert "has a result" in night.post("undo", stage=1)


def test_a_round_robin_ends_when_all_have_met_and_sitting_out_scores_nothing(club, ann, client_of):
    night = Night(client_of(ann), club, venue="tiles", format="round_robin")
    assert "32 entries at most" in night.post(
        "roster", names="\n".join(map("P{}".format, range(33)))
    )
    night.post("roster", names="Ada\nBea\nCy")
    for _ in range(3):
        night.play_stage()
    assert [row["wins"] for row in night.data["standings"]] == [2, 1, 0]
    assert night.event.ended_at


def test_a_matchs_pad_does_the_sums_for_the_director_to_confirm(night):
    night.post("pair")
    match, phone = Match.objects.first(), Client()
    pad = f"/pad/{match.pad_code}/"
    assert (
        pad in night.client.get(f"{night.path}slips/").text,
        pad in phone.get(night.path).text,
    ) == (True, False)
    for seen, pips in [(0, (4, 15)), (0, (4, 15)), (1, (9, 9)), (2, (50, ""))]:
        phone.post(pad, {"seen": seen, "pips0": pips[0], "pips1": pips[1]})
    desk = BeautifulSoup(night.client.get(night.path).text, "html.parser")
    assert [box["value"] for box in desk.select(".result-form [type=number]")[:2]] == ["11", "50"]
    night.post("result", match=match.pk, first=11, second=50)
    assert "Ask them to correct it" in phone.post(pad, {"seen": 3, "undo": "true"}).text


def test_the_kitchen_pad_survives_a_reload_and_undoes(db, client):
    def totals():
        return [
            cell.text
            for cell in BeautifulSoup(client.get("/pad/").text, "html.parser").select("tfoot td")
        ]

    assert "at least two" in client.post("/pad/?new", {"name1": "Ada"}).text
    client.post("/pad/?new", {"name1": "Ada", "name2": "Bea", "name4": "Cy", "target": 50})
    client.post("/pad/", {"seen": 0, "pips0": 4, "pips1": 10, "pips2": 7})
    assert "whole set" in client.post("/pad/", {"seen": 1, "pips0": 100, "pips1": 100}).text
    client.post("/pad/", {"seen": 1, "pips0": 30, "pips1": 30})
    assert (totals(), "Cy won." in client.get("/pad/").text) == (["13", "0", "60"], True)
    client.post("/pad/", {"seen": 2, "undo": "true"})
    assert totals() == ["13", "0", "0"]


def test_the_csv_keeps_its_accents_and_runs_no_formula(night):
    night.post("roster", names='Muñoz, "Pepe"\n=1+1\n@x')
    body = night.client.get(f"{night.path}standings.csv").content
    assert body.startswith(b"\xef\xbb\xbf")
    names = [row[1] for row in csv.reader(io.StringIO(body.decode("utf-8-sig")))]
    assert names[-3:] == ['Muñoz, "Pepe"', "'=1+1", "'@x"]


def test_a_pad_that_has_a_round_keeps_its_stage_from_being_undone(night):
    night.post("pair")
    Client().post(f"/pad/{Match.objects.first().pad_code}/", {"seen": 0, "pips0": 4})
    assert "so it stands" in night.post("undo", stage=1)


def test_a_director_does_not_replace_a_result_that_they_have_not_seen(night):
    night.post("pair")
    match = night.matches[0]["id"]
    for _ in range(2):
        assert night.post("result", match=match, first=9, second=1, seen="?") == ""
    assert "meanwhile" in night.post("result", match=match, first=1, second=9, seen="?")
    assert night.matches[0]["points"] == [9, 1]


def test_correcting_a_second_no_show_brings_the_entry_back(club, ann, client_of):
    night = Night(client_of(ann), club, venue="tiles")
    night.post("roster", names="Ada\nBea")
    for _ in range(2):
        night.post("pair")
        match = night.matches[0]
        night.post(
            "result", match=match["id"], absent=["first", "second"][match["sides"][1] == "Ada"]
        )
    assert Entry.objects.get(is_withdrawn=True).names == ["Ada"]
    assert "Ada is entered already" in night.post("roster", names="Ada")
    night.post("result", match=match["id"], first=3, second=2)
    assert not Entry.objects.filter(is_withdrawn=True).exists()


def test_a_name_can_be_put_right_and_keeps_its_results(night):
    night.play_stage()
    entry = Entry.objects.first().pk
    assert "bea is entered already" in night.post("rename", entry=entry, names="bea")
    night.post("rename", entry=entry, names=" Adá ")
    assert {row["name"]: row["wins"] for row in night.data["standings"]}["Adá"] == 1
    assert "Changed the spelling of Adá." in night.client.get(f"{night.path}changes/").text
