import pytest

from tests.clubs.night import Night, evening, fields_of, texts
from tests.markup import soup

EIGHT = "A, B, C, D, E, F, G, H"


@pytest.fixture
def league(club, director):
    """A finished event whose standings are in alphabetical order."""
    return evening(director, club, EIGHT, format="round_robin").play_out()


def knockout(league, top, **options):
    options = {"seeds": f"event:{league.event.code}", "is_outside_season": "on"} | options
    night = Night(league.client, league.event.club, venue="tiles", format="knockout", **options)
    night.post("top", top=top)
    return night


def drawn(night):
    return [
        ["".join(side[0] for side in m["people"]) for m in stage] for stage in night.data["stages"]
    ]


def correct(night, match, **fields):
    """Post a correction. Return the page that asks whether to undo the later matches."""
    return night.client.post(f"{night.path}result/", {"match": match["id"], **fields})


@pytest.mark.parametrize("source", ["event", "season"])
def test_the_top_seeds_get_the_byes_and_the_final_decides(league, source):
    seeds = {"seeds": f"season:{league.event.day.year}"} if source == "season" else {}
    night = knockout(league, 6, **seeds)
    night.post("top", top=6)
    night.play_stage()
    assert "has been drawn" in night.refused("roster", names="Zoe")
    assert drawn(night.play_out()) == [["DE", "CF", "A", "B"], ["AD", "BC"], ["AB"]]
    assert [row["rank"] for row in night.data["standings"]] == [1, 2, 3, 3, 5, 5]
    wall = night.client.get(f"{night.path}projector/")
    assert texts(wall, ".bracket h3") == ["Quarter-finals", "Semi-finals", "Final"]
    assert texts(wall, "#wall header p") == ["Won by A"]


def test_a_correction_says_what_it_would_undo_and_undoes_only_that(league):
    night = knockout(league, 8).play_out()
    before, first = night.data, night.data["stages"][0][0]
    night.post("result", match=first["id"], first=60, second=0)
    asking = correct(night, first, first=0, second=60)
    assert (asking.status_code, texts(asking, "main h2")) == (400, ["Semi-finals", "Final"])
    assert night.data["stages"][1:] == before["stages"][1:]

    (undoes,) = (b["value"] for b in soup(asking).select("[name=undoes]"))
    fields = fields_of(asking, "main form") | {"undoes": undoes}
    night.post("result", match=before["stages"][2][0]["id"], first=11, second=0)
    assert "would be undone" in night.refused("result", **fields)
    night.post("result", match=before["stages"][2][0]["id"], first=10, second=0)
    night.post("result", **fields)
    assert (drawn(night)[1:], night.event.ended_at) == ([["HD", "BC"]], None)
    assert night.data["stages"][1][1] == before["stages"][1][1]

    night.score(night.data["stages"][1][0])
    assert drawn(night)[2] == ["DB"]
    night.score(night.matches[0])
    assert texts(night.client.get(night.path), ".winners b") == ["B"]


def test_taking_back_a_result_asks_too(league):
    night = knockout(league, 4)
    night.play_stage()
    night.post("pair")
    assert "would be undone" in night.refused("take-back", match=night.data["stages"][0][0]["id"])
    assert "only the first draw" in night.refused(
        "swap", one=night.entry("A"), other=night.entry("B")
    )


def test_no_shows_and_withdrawals_leave_byes(league):
    night = knockout(league, 8)
    night.post("pair")
    first, *others = night.matches
    night.post("result", **night.absent(first, 0, 1))
    for match in others:
        night.score(match)
    night.post("entry", entry=night.entry("B"))
    assert drawn(night.play_out())[1:] == [["D", "C"], ["DC"]]


def test_a_knockout_with_no_final_has_no_winner(league):
    night = knockout(league, 4)
    night.play_stage()
    night.post("finish")
    assert texts(night.client.get(night.path), ".winners") == []


def test_undoing_the_draw_lets_more_enter(league):
    night = knockout(league, 2)
    night.post("pair")
    night.post("undo", stage=1)
    night.post("top", top=3)
    assert drawn(night.play_out()) == [["BC", "A"], ["AB"]]


def test_a_tie_for_the_last_place_enters_both_and_the_retired_are_passed_over(club, director):
    source = evening(director, club, "A, B, C, D, E, F").play_out()
    winners = [row["name"] for row in source.data["standings"][:3]]
    club.people.filter(name=winners[0]).update(is_retired=True)
    assert knockout(source, 1).names == sorted(winners[1:])


def test_a_knockout_can_be_won_by_a_bye_and_a_walkover(league):
    night = knockout(league, 3)
    night.play_stage()
    night.post("entry", entry=night.entry("B"))
    night.post("pair")
    assert texts(night.client.get(night.path), ".winners b") == ["A"]
    assert [row["name"] for row in night.data["standings"]] == ["A", "B", "C"]


def test_a_seasons_final_for_pairs_takes_the_regular_partners(club, director):
    for names in ["A & B, C & D, E & F"] * 2 + ["A & C, E & F"]:
        evening(director, club, names, teams="on", format="round_robin").play_out()
    form = director.get(f"/clubs/{club.slug}/events/new/?final=")
    final = Night(director, club, **fields_of(form, "main form"))
    final.post("top", top=2)
    assert final.names == ["A & B", "C & D"]


def test_someone_who_withdrew_comes_back_only_until_the_knockout_goes_on(league):
    night = knockout(league, 6)
    night.play_stage()
    for takes_part in (False, True, False):
        night.post("entry", entry=night.entry("A"), takes_part=takes_part)
    night.post("pair")
    assert "Withdrawn: A" in texts(night.client.get(night.path), ".bracket small")
    assert "gone on without A" in night.refused("entry", entry=night.entry("A"), takes_part=True)
    offered = texts(night.client.get(f"{night.path}attendance/"), ".ticks label")
    assert offered == list("ABCDEF")


def test_a_match_that_is_played_again_has_its_slip_and_its_name(league):
    night = knockout(league, 8).play_out()
    fields = {"match": night.data["stages"][0][0]["id"], "first": 0, "second": 9}
    asked = soup(night.client.post(f"{night.path}result/", fields))
    night.post("result", undoes=asked.select_one("[name=undoes]")["value"], **fields)
    slips = night.client.get(f"{night.path}slips/")
    assert texts(slips, "h1, .slip bdi") == ["Semi-finals", "H", "D"]
    assert texts(night.client.get(night.path), ".result-form .eyebrow") == ["Semi-finals, table 1"]
