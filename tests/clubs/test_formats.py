"""Drives, tables of three or four, head starts and swaps, run as a director would."""

from collections import Counter

import pytest
from django.test import Client

from clubs.models import Match
from games.rules import Book
from tests.clubs.night import Night, evening, fields_of, texts

SIX = "Ada, Bea, Cy, Di, Ed, Flo"


@pytest.mark.parametrize("book", Book)
def test_a_drive_changes_partners_and_scores_each_person(club, director, book):
    night = evening(director, club, SIX, format="drive", stages=3, book=book).play_out()
    wins, rests, pairs = Counter(), Counter(), Counter()
    for match in (match for stage in night.data["stages"] for match in stage):
        if match["points"] is None:
            rests.update(match["people"][0])
        else:
            wins.update(match["people"][match["points"].index(10)])
            pairs.update(map(frozenset, match["people"]))
    assert (set(rests.values()), len(rests), len(pairs)) == ({1}, 6, 6)
    assert {row["name"]: row["wins"] for row in night.data["standings"] if row["wins"]} == wins


def test_a_drive_needs_four_and_takes_single_names(club, director):
    night = evening(director, club, "Ada, Bea, Cy", format="drive")
    assert "needs four" in night.refused("pair")
    assert "single players" in night.refused("roster", step="enter", names="x", ticked="Di\tEd")


def test_the_partner_of_someone_who_left_a_drive_is_no_no_show(club, director):
    night = evening(director, club, "Ada, Bea, Cy, Di", format="drive", stages=3)
    for _ in range(2):
        night.post("pair")
        night.post("result", match=night.matches[0]["id"], absent=night.entry("Ada"))
    assert [str(entry) for entry in night.event.entries.filter(is_withdrawn=True)] == ["Ada"]


@pytest.mark.parametrize("book", Book)
def test_seven_sit_at_a_table_of_four_and_one_of_three(club, director, book):
    night = evening(director, club, f"{SIX}, Gus", players=4, book=book)
    night.post("pair")
    four, three = night.data["stages"][0]
    assert (len(four["people"]), len(three["people"])) == (4, 3)
    assert "every side’s points" in night.refused("result", match=four["id"], first=1, second=2)
    level = {"first": 9, "second": 9, "third": 1}
    assert "Table 2: A match cannot end level" in night.refused(
        "result", match=three["id"], **level
    )
    night.post("result", match=four["id"], first=40, second=100, third=40, fourth=75)
    night.post("result", **night.absent(three, 0), second=3, third=20)
    rows = {row["name"]: (row["wins"], row["difference"]) for row in night.data["standings"]}
    assert [rows[name] for name in four["sides"]] == [(0, -60), (1, 25), (0, -60), (0, -25)]
    assert [rows[name] for name in three["sides"]] == [(0, 0), (0, -17), (1, 17)]


@pytest.mark.parametrize("options", [{"venue": "online"}, {"format": "knockout"}])
def test_tables_of_four_are_refused_where_they_cannot_work(club, director, options):
    fields = {"name": "Friday", "venue": "tiles", "players": 4} | options
    assert "only for a Swiss" in director.post(f"/clubs/{club.slug}/events/new/", fields).text


def test_a_head_start_is_on_the_pad_the_slip_and_the_result(club, director):
    night = evening(director, club, "Ada, Bea", stages=2)
    club.people.filter(name="Ada").update(head_start=20)
    night.post("pair")
    club.people.update(head_start=500)
    match, order = Match.objects.get(), 1 if night.matches[0]["sides"][0] == "Ada" else -1
    ada, bea = ("first", "second")[::order]
    assert "with a head start of 20" in director.get(f"{night.path}slips/").text
    assert "Ada started on 20" in night.refused("result", match=match.pk, **{ada: 19, bea: 30})
    pips = dict(zip(("pips0", "pips1")[::order], (15, 0), strict=True))
    Client().post(f"/pad/{match.pad_code}/", {"seen": 0, **pips})
    night.post("result", **fields_of(director.get(night.path), ".result-form"))
    assert night.data["standings"][0] == {"rank": 1, "name": "Ada", "wins": 1, "difference": 5}
    night.post("pair")
    assert Match.objects.get(stage=2).head_starts == [99, 99]


def test_two_entries_are_swapped_once_and_only_before_play(night):
    night.post("pair")
    first, _second, bye = night.data["stages"][0]
    ids = {"one": night.entry(first["sides"][0]), "other": night.entry(bye["sides"][0])}
    fields = fields_of(night.client.get(f"{night.path}pairing/"), "form.card") | ids
    assert "two entries" in night.refused("swap", **fields | {"other": ids["one"]})
    night.post("swap", **fields)
    assert "just changed" in night.refused("swap", **fields)
    now = night.data["stages"][0]
    assert (now[0]["sides"][0], now[2]["sides"]) == (bye["sides"][0], [first["sides"][0], None])
    assert "no longer in the pairing" in night.refused(
        "result", match=first["id"], first=1, second=0
    )
    night.score(now[1])
    assert "Nobody can be swapped" in night.refused("swap", **ids)


def test_a_round_robin_that_was_ended_early_is_resumed(club, director):
    night = evening(director, club, "Ada, Bea, Cy, Di", format="round_robin")
    night.play_stage()
    night.post("finish")
    assert "This event is over" in night.refused("pair")
    night.post("resume")
    assert director.get(f"/clubs/{club.slug}/season.csv").text.count("\n") == 1
    night.play_stage()
    assert "Match 2 of 3" in director.get(night.path).text
    assert [row["wins"] for row in night.play_out().data["standings"]] == [3, 2, 1, 0]


def test_the_page_speaks_of_matches_and_folds_each_reason_away(club, director):
    night = Night(director, club, venue="tiles", stages=2, round_limit=3)
    night.post("roster", names="Ada\nBea\nCy")
    night.play_stage()
    page = director.get(night.path)
    (words,) = texts(page, "main")
    assert ("2 matches of 3 rounds" in words, "Match 1 of 2" in words) == (True, True)
    assert ("stage" in words.lower(), "by 0" in words) == (False, False)
    assert texts(page, ".standings details:not([open]) small")[1].startswith(
        "Behind the row above on points difference: 0 to 10."
    )


def test_a_refusal_is_shown_at_its_table_however_long_the_list(club, director):
    night = evening(director, club, ", ".join(f"P{n}" for n in range(80)))
    night.post("pair")
    for match in (night.matches[2], night.matches[39]):
        sent = {"match": match["id"], "first": 7, "second": 7, "pad": "0\N{EN DASH}0"}
        response, form = director.post(f"{night.path}result/", sent), f"#table-{match['id']}"
        number = night.matches.index(match) + 1
        assert texts(response, f"{form} .refusal")[0].startswith(f"Table {number}: ")
        assert fields_of(response, form)["first"] == ["7"]
    again = fields_of(response, form) | {"first": 8}
    answer = director.post(f"{night.path}result/?stage=1&page=2", again)
    assert answer.url == f"{night.path}correct/?stage=1&page=2{form}"


def test_a_swap_cannot_make_two_entries_of_a_round_robin_meet_again(club, director):
    night = evening(director, club, "Ada, Bea, Cy, Di", format="round_robin")
    night.play_stage()
    night.post("pair")
    before, now = (
        next(max(match["sides"]) for match in stage if "Ada" in match["sides"])
        for stage in night.data["stages"]
    )
    swap = {"one": night.entry(before), "other": night.entry(now)}
    assert "meet a second time" in night.refused("swap", **swap)
