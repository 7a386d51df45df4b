"""`games.rules.__all__` is a promise to other programs: names may join it, and none may leave."""

import inspect

import pytest

from games import rules

RELEASED = {
    **dict.fromkeys(("ALL_TILES", "DRAW", "PASS", "Draw", "DrawRule", "End", "Ending"), ""),
    **dict.fromkeys(("Move", "Pass"), ""),
    **dict.fromkeys(("IllegalMoveError", "RulesError", "UnreadableError"), "template"),
    "FalseRecordError": "reason round_number move_number",
    "Game": "rules rounds",
    "Opening": "tile",
    "Placement": "end touching open",
    "Record": "rules rounds commitment salt",
    "RecordedRound": "moves secret deck",
    "Round": "rules hands boneyard train leader turn history choices",
    "RoundResult": "ended hands pips points",
    "Rules": "players teams draw target free_draw crosswise",
    "SeatView": "rules seat round_number leader turn train hand hand_sizes boneyard_size history"
    " legal_moves results scores",
    "Tile": "low high",
    "Train": "opening left right crosswise",
    "Turn": "seat move",
    "commitment_for": "last_secret",
    "deck_for": "secret salt",
    "parse_move": "text",
    "parse_tile": "text",
    "read_record": "data",
    "round_secret": "last_secret number",
    "verdict": "game",
}


def test_every_released_name_is_offered_and_every_offered_name_exists():
    assert set(RELEASED) <= set(rules.__all__) <= set(vars(rules))


@pytest.mark.parametrize(("name", "arguments"), [item for item in RELEASED.items() if item[1]])
def test_a_released_call_still_fits(name, arguments):
    signature, released = inspect.signature(getattr(rules, name)), arguments.split()
    assert list(signature.parameters)[: len(released)] == released
    signature.bind(**dict.fromkeys(released))
