"""The score pad and events under the Traditional and Double-nine books."""

import pytest

from clubs.models import Match
from games.rules import Book
from tests.clubs.night import Night
from tests.markup import soup


def totals(client, path="/pad/"):
    page = soup(client.get(path))
    return [int(cell.text) for cell in page.select("tfoot td")]


def start(client, book, sides):
    names = {f"name{number}": f"Side {number}" for number in range(1, sides + 1)}
    return client.post("/pad/?new", {"book": book} | names)


def write(client, pips, path="/pad/", **more):
    boxes = {f"pips{side}": held for side, held in enumerate(pips)}
    return client.post(path, {"seen": 0} | boxes | more)


@pytest.mark.parametrize(
    ("pips", "out", "scored"),
    [
        ((4, 10, 7), [], [9, 0, 0]),
        ((0, 10, 7), [], [17, 0, 0]),
        (("", 0, 7), [0], [7, 0, 0]),
        ((3, 20, 7), [1], [0, 10, 0]),
    ],
    ids=["blocked", "no pips", "against the double blank", "with a partner's pips"],
)
def test_going_out_wins_on_a_traditional_pad(db, client, pips, out, scored):
    start(client, "traditional", 3)
    write(client, pips, out=out)
    assert totals(client) == scored


@pytest.mark.parametrize("out", [[], [0, 1]])
def test_the_pad_asks_who_went_out_when_it_cannot_tell(db, client, out):
    start(client, "traditional", 3)
    assert "Tick the one side that went out." in write(client, (0, 0, 7), out=out).text
    assert totals(client) == [0, 0, 0]


def test_a_round_that_is_edited_still_shows_who_went_out(db, client):
    start(client, "traditional", 2)
    write(client, (9, ""), out=[1])
    page = soup(client.get("/pad/?round=1"))
    assert [box["value"] for box in page.select("[name=out][checked]")] == ["1"]


def test_only_a_double_nine_pad_takes_eight_names_and_their_pips(db, client):
    assert "for 4 players at most" in start(client, "traditional", 5).text
    start(client, "double_nine", 8)
    assert client.get("/pad/").text.count("data-pips") == 55
    assert "whole set" in write(client, (0, *[71] * 7)).text
    write(client, (0, *[30] * 7))
    assert totals(client) == [210, *[0] * 7]


def test_an_events_pads_score_by_its_book(club, ann, client_of):
    night = Night(client_of(ann), club, venue="tiles", book="double_nine")
    night.post("roster", names="Ada\nBea")
    night.post("pair")
    path = f"/pad/{Match.objects.get().pad_code}/"
    write(night.client, (180, 9), path, out=[1])
    assert (night.event.rules, totals(night.client, path)) == (Book.DOUBLE_NINE.rules(), [0, 180])
