"""Club events played with real tiles."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone
from openpyxl import load_workbook

from accounts.refusals import RefusedError
from clubs.models import Entry, Event, Match
from clubs.services.clubs import leave_club
from clubs.services.stages import draft_stage, store_stage
from games.models import Rating
from tests.clubs.night import Night, evening, fields_of
from tests.markup import soup


def test_a_whole_night_with_a_late_entry_a_no_show_and_a_correction(night, club):
    night.play_stage()
    (bye,) = (match["sides"][0] for match in night.data["stages"][0] if not match["sides"][1])
    assert {"name": bye, "wins": 1, "difference": 0, "rank": 3} in night.data["standings"]
    corrected = night.matches[0]
    night.post("roster", names="Zoe")
    night.post("pair")
    *others, last = night.matches
    assert " – ".join(last["sides"]) in night.refused("pair")  # noqa: RUF001
    assert "cannot end level" in night.refused("result", match=last["id"], first=7, second=7)
    for match in others:
        night.post("result", match=match["id"], first=250, second=0)
    night.post("result", **night.absent(last, 0))
    night.post("result", match=corrected["id"], first=1, second=2)

    assert night.data["stages"][0][0]["points"] == [1, 2]
    assert sum(row["wins"] for row in night.data["standings"]) == 6
    assert max(row["difference"] for row in night.data["standings"]) <= 110
    assert "This event is over" in night.refused("pair")
    page = Client().get(night.path).text
    assert all(line in page for line in ("Won by", "Entered Zoe.", "Corrected match 1", "No-show"))
    assert night.data["standings"][0]["name"] in Client().get(club.get_absolute_url()).text
    assert not Rating.objects.exists()


def test_a_bye_alone_is_no_win_once_the_event_is_over(night):
    night.play_stage()
    night.post("finish")
    assert [row["wins"] for row in night.data["standings"]] == [1, 1, 0, 0, 0]
    assert night.data["standings"][-1]["name"] == night.data["stages"][0][-1]["sides"][0]


def test_two_directors_pressing_pair_make_one_stage(night, ann):
    drafts = [draft_stage(night.event) for _ in range(2)]
    store_stage(drafts[0], drafts[0].find(), ann)
    with pytest.raises(RefusedError, match="paired already"):
        store_stage(drafts[1], drafts[1].find(), ann)
    assert "paired already" in night.refused("pair", stage=1)
    assert len(night.data["stages"]) == 1


def test_a_pairing_is_undone_only_while_it_has_no_result(night):
    night.post("pair")
    night.post("undo", stage=1)
    assert night.data["stages"] == []
    night.play_stage()
    assert "has a result" in night.refused("undo", stage=1)


def test_a_round_robin_ends_when_all_have_met_and_sitting_out_scores_nothing(club, ann, client_of):
    night = Night(client_of(ann), club, venue="tiles", format="round_robin")
    assert "32 entries at most" in night.refused(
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
    for seen, pips in [(0, (4, 15)), (0, (4, 15)), (1, (9, 9)), (2, (50, 0))]:
        phone.post(pad, {"seen": seen, "pips0": pips[0], "pips1": pips[1]})
    desk = soup(night.client.get(night.path))
    assert [box["value"] for box in desk.select(".result-form [type=number]")[:2]] == ["11", "50"]
    night.post("result", match=match.pk, first=11, second=50)
    assert "Ask them to take it back" in phone.post(pad, {"seen": 3, "undo": "true"}).text


def test_the_kitchen_pad_survives_a_reload_and_undoes(db, client):
    def totals():
        return [cell.text for cell in soup(client.get("/pad/")).select("tfoot td")]

    assert "at least two" in client.post("/pad/?new", {"name1": "Ada"}).text
    client.post("/pad/?new", {"name1": "Ada", "name2": "Bea", "name4": "Cy", "target": 50})
    client.post("/pad/", {"seen": 0, "pips0": 4, "pips1": 10, "pips2": 7})
    assert (
        "whole set"
        in client.post("/pad/", {"seen": 1, "pips0": 100, "pips1": 100, "pips2": 0}).text
    )
    client.post("/pad/", {"seen": 1, "pips0": 30, "pips1": 30, "pips2": 0})
    assert (totals(), "Cy won." in client.get("/pad/").text) == (["13", "0", "60"], True)
    client.post("/pad/", {"seen": 2, "undo": "true"})
    assert totals() == ["13", "0", "0"]


FORMULAS = ['Muñoz, "Pepe"', "=1+1", "@x", "x;=4+4", 'y;"=4+4', "{=1+1}", "http://a.example"]


def test_the_csv_keeps_its_accents_and_runs_no_formula_in_any_excel(night):
    night.post("roster", step="enter", names="x", ticked=FORMULAS)
    text = night.client.get(f"{night.path}standings.csv").content.decode()
    assert text.startswith('\ufeff"Rank","Name"')
    names = [row[1] for row in csv.reader(io.StringIO(text))]
    assert names[6:10] == ['Muñoz, "Pepe"', "'=1+1", "'@x", "x;'=4+4"]
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=";") for cell in row]
    assert not [cell for cell in cells if cell.startswith("=")]


def test_the_workbook_has_names_as_text_and_figures_as_numbers(night):
    night.post("roster", step="enter", names="x", ticked=FORMULAS)
    night.play_stage()
    sheet = load_workbook(
        io.BytesIO(night.client.get(f"{night.path}standings.xlsx").content)
    ).active
    rows = [(row[0], row[1], row[3]) for row in sheet.values][1:]
    assert rows == [(row["rank"], row["name"], row["wins"]) for row in night.data["standings"]]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["B"]} == {("s", None)}


def test_a_clubs_last_member_is_warned_and_offered_its_results(night, club, ben, cat, dev):
    night.play_stage()
    link = f"/clubs/{club.slug}/results.xlsx"
    assert link not in night.client.get("/accounts/delete/").text
    for player in (ben, cat, dev):
        leave_club(club=club, player=player)
    page = night.client.get("/accounts/delete/").text
    assert ("last member of “Peña Siete”" in page, link in page) == (True, True)
    book = load_workbook(io.BytesIO(night.client.get(link).content))
    assert [(sheet.title, sheet.max_row) for sheet in book][:2] == [
        ("Standings", 6),
        ("Matches", 6),
    ]


def test_a_stage_drafted_before_the_event_changed_is_not_stored(night, ann):
    draft = draft_stage(night.event)
    night.post("entry", entry=Entry.objects.first().pk)
    with pytest.raises(RefusedError, match="changed while"):
        store_stage(draft, draft.find(), ann)
    assert night.data["stages"] == []


def test_an_event_is_deleted_only_while_it_has_no_stage(night):
    night.post("pair")
    assert "A match has already been paired" in night.refused("delete")
    night.post("undo", stage=1)
    night.post("delete")
    assert not Event.objects.exists()


def test_a_start_in_the_past_is_refused_unless_it_is_the_one_stored(night, clock):
    def edit(moment):
        fields = {"name": "Friday", "starts_at": f"{moment:%Y-%m-%dT%H:%M}"}
        return night.client.post(f"{night.path}edit/", fields).text

    start = timezone.now() + timedelta(hours=1)
    assert "has passed" in edit(start - timedelta(hours=2))
    assert edit(start) == ""
    clock.advance(days=1)
    assert edit(start) == ""


def test_an_edit_is_read_in_the_zone_that_its_page_was_written_in(night):
    Event.objects.update(starts_at=(start := datetime(2999, 1, 1, 19, tzinfo=UTC)))
    fields = fields_of(night.client.get(f"{night.path}edit/"), "form.card")
    night.client.cookies["zone"] = "America/Bogota"
    night.post("edit", **fields)
    assert night.event.starts_at == start
    night.post("edit", **fields_of(night.client.get(f"{night.path}edit/"), "form.card"))
    assert night.event.starts_at == start


def test_a_pad_that_has_a_round_keeps_its_stage_from_being_undone(night):
    night.post("pair")
    Client().post(f"/pad/{Match.objects.first().pad_code}/", {"seen": 0, "pips0": 4, "pips1": 0})
    assert "cannot be undone" in night.refused("undo", stage=1)


def test_a_director_does_not_replace_a_result_that_they_have_not_seen(night):
    night.post("pair")
    match = night.matches[0]["id"]
    for _ in range(2):
        night.post("result", match=match, first=9, second=1, seen="?")
    assert "Meanwhile" in night.refused("result", match=match, first=1, second=9, seen="?")
    assert night.matches[0]["points"] == [9, 1]


def test_correcting_a_second_no_show_brings_the_entry_back(club, ann, client_of):
    night = Night(client_of(ann), club, venue="tiles")
    night.post("roster", names="Ada\nBea")
    for _ in range(2):
        night.post("pair")
        match = night.matches[0]
        night.post("result", match=match["id"], absent=night.entry("Ada"))
    assert Entry.objects.get(is_withdrawn=True).names == ["Ada"]
    assert "Ada is entered already" in night.refused("roster", names="Ada")
    night.post("result", match=match["id"], first=3, second=2)
    assert not Entry.objects.filter(is_withdrawn=True).exists()


def test_those_who_are_still_playing_their_first_match_rank_above_its_losers(ann, club, client_of):
    night = evening(client_of(ann), club, "Ada, Bea, Cy, Di")
    night.post("pair")
    night.score(night.matches[0])
    assert [(row["rank"], row["difference"]) for row in night.data["standings"]] == [
        (1, 10),
        (2, 0),
        (2, 0),
        (4, -10),
    ]
