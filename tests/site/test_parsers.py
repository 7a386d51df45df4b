"""Our own parsers, given seeded random input. Each must parse it or refuse it, never crash."""

import json
from contextlib import suppress
from random import Random

import pytest

from accounts.refusals import RefusedError
from accounts.words.text import one_line
from clubs.roster import Reading, read_roster
from games.presenters.table.screen import Display
from games.rules import FalseRecordError, RulesError, parse_move, read_record
from realtime.consumer import read_message
from tests.games.rules.games import cases

PIECES = [
    *"\t\n\r ,;&+/\"'.:?-()<>@#0167LRxé\x00\u200b\u0301\u2028✅{}[]",
    *("Ann", " and ", " y ", "Name", "1. ", "555-0100", "draw", "pass", "6-6", "null", "1e999"),
]


def nonsense(count, longest=30):
    rng = Random(0)
    return ["".join(rng.choices(PIECES, k=rng.randrange(longest))) for _ in range(count)]


@pytest.mark.parametrize("in_pairs", [False, True])
@pytest.mark.parametrize(
    "reading", [None, Reading([0, 1], splits=True), Reading([9], splits=False)]
)
def test_a_roster(in_pairs, reading):
    for text in nonsense(1000):
        with suppress(RefusedError):
            for line in read_roster(text, in_pairs=in_pairs, reading=reading).lines:
                assert line.names, text
                assert all(name and name == one_line(name) for name in line.names), text


def test_a_move():
    read = []
    for text in nonsense(5000, longest=4):
        with suppress(RulesError):
            read.append(parse_move(text))
    assert read
    assert [parse_move(str(move)) for move in read] == read


def test_a_record_with_pieces_put_in_and_cut_out():
    rng, refused = Random(0), 0
    whole = json.dumps(min((case["record"] for case in cases("true")), key=lambda r: len(str(r))))
    for piece in nonsense(2000, longest=3):
        at = rng.randrange(len(whole))
        try:
            read_record(f"{whole[:at]}{piece}{whole[at + rng.randrange(4) :]}".encode()).replay()
        except FalseRecordError:
            refused += 1
    assert 0 < refused < 2000


def test_a_sockets_message_and_query():
    for text in nonsense(2000):
        assert read_message(json.dumps({"shows": text})) == {"shows": text}
        assert isinstance(read_message(text) or {}, dict)
        assert isinstance(Display.read(text), Display)
