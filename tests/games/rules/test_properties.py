import json
from random import Random

import pytest

from games.rules import (
    DRAW,
    PASS,
    End,
    Game,
    IllegalMoveError,
    Opening,
    Placement,
    Record,
    RecordedRound,
    SeatView,
    TileSet,
    commitment_for,
    deck_for,
    read_record,
    round_secret,
)
from tests.games.rules.games import BOOK_RULES, RULE_SETS, label, positions, reshuffled

pytestmark = pytest.mark.parametrize("rules", RULE_SETS + BOOK_RULES, ids=label)
SEEDS = range(8)
EVERY_MOVE = [
    DRAW,
    PASS,
    *map(Opening, TileSet.DOUBLE_NINE.tiles),
    *(Placement(end, one, other) for end in End for one in range(10) for other in range(10)),
]


def test_all_tiles_are_always_accounted_for(rules):
    for seed in SEEDS:
        for game in positions(rules, seed):
            round_ = game.round
            held = [tile for hand in round_.hands for tile in hand]
            assert sorted([*held, *round_.boneyard, *round_.train.tiles]) == list(rules.set.tiles)


def test_every_round_ends(rules):
    # Each tile is drawn and played at most once, and all but one seat may pass between plays.
    most_moves = len(rules.set.tiles) * (1 + rules.players)
    for seed in SEEDS:
        for moves, _game in enumerate(positions(rules, seed)):
            assert moves <= most_moves


def test_any_move_that_is_not_listed_is_refused(rules):
    for game in positions(rules, 0):
        for move in set(EVERY_MOVE) - set(game.round.legal_moves):
            with pytest.raises(IllegalMoveError):
                game.after(move)


def test_a_record_survives_a_round_trip(rules):
    rng = Random(1)
    last_secret, game, rounds = rng.randbytes(32), Game(rules), []
    while game.winner is None:
        secret = round_secret(last_secret, len(rounds) + 1)
        game = game.dealt(deck_for(secret=secret, salt="ab,", tile_set=rules.set))
        while not game.round.ended:
            game = game.after(rng.choice(game.round.legal_moves))
        rounds.append(RecordedRound(tuple(turn.move for turn in game.round.history), secret))
    record = Record(rules, tuple(rounds), commitment_for(last_secret), "ab,")

    read = read_record(json.dumps(record.as_mapping()).encode())

    assert read == record
    assert read.replay() == game


def test_a_seat_view_does_not_change_when_unseen_tiles_are_reshuffled(rules):
    rng, differing = Random(2), 0
    for game in positions(rules, 3):
        for seat in (None, *range(rules.players)):
            other = reshuffled(game, seat, rng)
            if not (game.round.ended or other.round.ended):
                assert SeatView.of(other, seat) == SeatView.of(game, seat)
                differing += other.round.hands != game.round.hands
    assert differing > 20
