"""The analysis board, uploaded records, and who may not use them."""

import json
from urllib.parse import urlencode

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.bots import analyse
from games.rules import MAX_RECORD_BYTES, Record, RecordedRound, SeatView
from games.selectors.records import exported_record
from puzzles.selectors import attempt_at
from study.models import Upload
from study.services.uploads import UPLOAD_JOBS, remove_old_uploads
from tests.games.rules.games import BOOK_RULES, label, positions
from tests.jobs import run_due_jobs
from tests.markup import soup
from tests.play import play_out, play_until, started, uploaded
from tests.puzzles.solving import fail, todays
from tests.study.test_typed import HAND, as_seen

pytestmark = pytest.mark.django_db


def page_of(client, query):
    query = query if isinstance(query, str) else "?" + urlencode(query)
    return soup(client.get(f"/analysis/{query}"))


def query_of(games):
    """The address of a round as seat 0 saw it."""
    view = SeatView.of(games[0], 0)
    rules = {name: str(value).lower() for name, value in view.rules.as_mapping().items()}
    tiles = " ".join(map(str, view.hand))
    return rules | {"tiles": tiles, "first": view.leader, "moves": as_seen(games)}


def test_a_round_can_be_entered_by_following_links_alone(client):
    page = page_of(client, "?" + urlencode({"tiles": HAND.split(), "first": 0}, doseq=True))
    for words in ("Lead 6-6", "1-5 on ▲", "0-2 on ▲", "Draw"):
        link = next(link for link in page.select("#moves a.option") if words in link.text)
        page = page_of(client, link["href"])
    assert page.select_one(".typed").text == "6-6 L1-5 L2-0 draw"
    assert [len(hand.select("svg")) for hand in page.select("#hands li")] == [5, 0]


@pytest.mark.parametrize("rules", BOOK_RULES, ids=label)
def test_the_board_ranks_a_position_as_the_analysis_of_the_real_game_does(client, rules):
    games = list(positions(rules, seed=3))
    at = next(n for n, g in enumerate(games) if len(SeatView.of(g, 0).legal_moves) > 1)
    page, analysis = page_of(client, query_of(games[: at + 1])), analyse(SeatView.of(games[at], 0))
    worths = [float(w.text.replace("\N{MINUS SIGN}", "-")) for w in page.select(".worth")]
    assert worths == [round(rated.points, 1) for rated in analysis.values()]
    # The page's own address gives the same position, so it can be shared.
    again = page_of(client, "?" + page.select_one("#stepped i")["data-query"])
    assert again.select_one("#moves") == page.select_one("#moves")


def test_your_own_draw_asks_for_its_tile(client):
    page = page_of(client, {"tiles": HAND, "moves": "0-1 R6-0"})
    assert "Which tile did you draw?" in page.text
    after = page_of(client, page.select_one(".pick")["href"])
    assert after.select_one(".typed").text == "0-1 R6-0 draw:0-0"


def test_an_impossible_move_is_named_and_nothing_typed_is_lost(client):
    moves = "6-6 L1-5, L4-0 <b>and</b> R1-3"
    page = page_of(client, {"tiles": HAND, "moves": moves})
    assert "Move 3, which is yours, cannot be made. 0-4 fits neither" in page.text
    form = page_of(client, page.select_one(".refusal a")["href"])
    assert form.select_one("textarea[name=moves]").text.strip() == moves
    assert sorted(box["value"] for box in form.select("[name=tiles][checked]")) == sorted(
        HAND.split()
    )


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"tiles": "6-6 1-0"}, "You have chosen 2 tiles, but these rules deal 7."),
        ({"tiles": f"{HAND} 1-0"}, "0-1 is given twice."),
        ({"tiles": "9-9"}, "has no 9-9"),
        ({"first": 1}, "that player cannot have led"),
        ({"first": 2}, "not at the table"),
        ({"players": 5}, "4 players at most"),
        ({"moves": "draw " * 400}, "at most 1500 characters"),
    ],
)
def test_a_bad_start_is_explained_on_the_form_with_all_that_was_given(client, fields, why):
    page = page_of(client, {"tiles": HAND, "moves": "6-6"} | fields)
    assert why in page.select_one("#set-up .errorlist").text
    assert page.select("[name=tiles][checked]")
    assert page.select_one("textarea[name=moves]").text.strip()


def test_stepping_back_keeps_the_later_moves(client):
    page = page_of(client, {"tiles": HAND, "moves": "6-6 L1-5 L2-0", "at": 0})
    same = next(link for link in page.select("a.option") if "Lead 6-6" in link.text)
    assert page_of(client, same["href"]).select_one(".typed").text == "6-6 L1-5 L2-0"


def file_of(record, encoding="utf-8"):
    return {"file": SimpleUploadedFile("game.json", json.dumps(record).encode(encoding))}


def test_an_uploaded_record_opens_in_the_study_page_and_is_graded(
    transactional_db, ann, ben, client
):
    record = exported_record(play_out(started(ann, ben, round_limit=1)))
    record["names"][0] = "<i>Gran</i>"
    response = client.post("/analysis/", file_of(record, "utf-16"), follow=True)
    assert ("0 of 1 rounds" in response.text, "<i>Gran" in response.text) == (True, False)
    run_due_jobs(UPLOAD_JOBS)
    page = soup(client.get(response.request["PATH_INFO"]))
    assert [cell.text for cell in page.select("td.wide")] == ["<i>Gran</i>", "Ben"]
    assert page.select("#graph")


def test_an_upload_is_deleted_after_thirty_days(ann, ben, clock):
    uploaded(play_out(started(ann, ben, round_limit=1)))
    for days, left in ((29, 1), (2, 0)):
        clock.advance(days=days)
        remove_old_uploads()
        assert Upload.objects.count() == left


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "The file is empty."),
        ('{"format": "matador/1", "rounds": []}', "nothing to study"),
        ('{"format": "matador/1", "rounds": [{"deck": "1-1", "moves": ""}]}', "round 1:"),
        (
            json.dumps({"format": "matador/1", "rounds": [{"moves": ""}] * 101}),
            "100 rounds at most",
        ),
    ],
)
def test_a_bad_record_is_refused_and_stays_in_the_form(client, text, why):
    page = soup(client.post("/analysis/", {"record": text}))
    assert why in page.select_one("[role=alert].errorlist").text
    assert (page.select_one("[name=record]").text, Upload.objects.count()) == (text, 0)


def test_a_file_that_is_too_large_is_refused(client):
    file = SimpleUploadedFile("film.mp4", bytes(MAX_RECORD_BYTES + 1))
    assert "over 1 MB" in client.post("/analysis/", {"file": file}).text


def with_deck(round_):
    moves = tuple(turn.move for turn in round_.history)
    return Record(round_.rules, (RecordedRound(moves, deck=round_.deck),)).as_mapping()


def test_nobody_can_analyse_their_own_rated_round_until_it_is_over(ann, ben, cat, client_of):
    table = play_until(started(ann, ben, pool="duel"), lambda t: t.game.round.history[3:])
    anns = "/analysis/?" + urlencode(query_of(table.game.positions(1)))
    # Ben is not refused: that would tell him that he had guessed Ann's hand.
    statuses = [client_of(player).get(anns).status_code for player in (ann, ben, cat, None)]
    assert statuses == [403, 200, 200, 200]
    refused = client_of(ann).get(anns).text
    assert ("rated game" in refused, 'id="moves"' in refused) == (True, False)

    file = file_of(with_deck(table.game.round))
    assert "rated game" in client_of(ann).post("/analysis/", file).text
    upload = client_of(cat).post("/analysis/", file_of(with_deck(table.game.round))).url
    assert {client_of(ann).get(upload + page).status_code for page in ("", "retry/")} == {403}

    play_until(table, lambda table: table.game.round.ended)
    assert {client_of(ann).get(path).status_code for path in (anns, upload)} == {200}


def test_an_unrated_round_may_be_analysed(ann, ben, client_of):
    query = query_of(started(ann, ben).game.positions(1))
    assert client_of(ann).get("/analysis/", query).status_code == 200


def test_a_puzzle_cannot_be_analysed_before_the_try_at_it_is_over(ann, client_of):
    puzzle, client = todays(), client_of(ann)
    query, record = query_of(puzzle.game.positions(1)), attempt_at(puzzle, ann).record.as_mapping()
    assert "from a puzzle" in client.get("/analysis/", query).text
    mirrored = query["moves"].translate(str.maketrans("LR", "RL"))
    assert "from a puzzle" in client.get("/analysis/", query | {"moves": mirrored}).text
    assert "from a puzzle" in client.post("/analysis/", file_of(record)).text
    fail(puzzle, ann)
    assert client.get("/analysis/", query).status_code == 200
    assert client.post("/analysis/", file_of(record)).status_code == 302
