import json
from datetime import timedelta
from random import Random
from types import SimpleNamespace

import pytest
from django.utils import timezone

from api.view import View
from clubs.models import Club
from games.models import Table
from games.rules import read_record
from games.selectors import export
from games.selectors.state import TableState
from tests.api.program import Program, refusal
from tests.clubs.night import a_match
from tests.games.presenters.table.test_secrecy import WATCHER, facts_for
from tests.games.rules.games import BOOK_RULES, RULE_SETS, label, positions, reshuffled
from tests.play import beat, started
from tests.puzzles.solving import todays
from tests.staff import act


def seen(facts, game, player_id):
    state = TableState(facts, SimpleNamespace(text="\n", game=game))
    return View.of(state, player_id).model_dump_json()


@pytest.mark.parametrize("rules", RULE_SETS[::3] + BOOK_RULES, ids=label)
def test_reshuffling_unseen_tiles_changes_nobodys_json(rules):
    rng, known = Random(0), {"commitment": "", "is_paused": False}
    facts, left = (facts_for(rules, leaver=leaver)._replace(**known) for leaver in (None, 0))
    viewers = [(facts, seat + 1, seat) for seat in range(rules.players)]
    for game in positions(rules, 5):
        for table, player_id, seat in [
            *viewers,
            (facts, None, None),
            (facts, WATCHER, None),
            (left, 1, None),
        ]:
            other = reshuffled(game, seat, rng)
            if not (game.round.ended or other.round.ended):
                assert seen(table, other, player_id) == seen(table, game, player_id)
    game = next(positions(rules, 5))
    assert seen(facts, reshuffled(game, 1, rng), 1) != seen(facts, game, 1)


def test_a_spectator_sees_no_hand_even_with_a_players_cookie(ann, ben, client_of):
    table = started(ann, ben)
    view = client_of(ann).get(f"/api/v1/tables/{table.code}")
    assert (view.json()["hand"], view.json()["hand_sizes"]) == ([], [7, 7])
    assert table.last_secret not in view.text
    own = Program(ann).get(f"tables/{table.code}").json()["hand"]
    assert own == [str(tile) for tile in table.game.round.hands[0]]


def test_records_stream_in_batches_in_the_order_of_their_ending(ann, ben, cat, monkeypatch):
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)
    codes = [beat(ann, ben, "").code for _ in range(5)]
    started(ann, ben), beat(ben, cat)
    Table.objects.filter(code__in=codes[1:]).update(ended_at=timezone.now() - timedelta(days=1))

    def lines(query=""):
        pieces = list(Program().client.get(f"/api/v1/players/ann/games{query}"))
        assert all(piece.count(b"\n") <= 2 for piece in pieces)
        return b"".join(pieces).splitlines()

    assert [read_record(line).code for line in lines()] == [*codes[1:], codes[0]]
    assert lines(f"?since={json.loads(lines()[-1])['ended']}") == lines()[-1:]
    assert lines("?since=29990101") == []
    assert (len(lines("?since=2020-01-01")), lines("?since=2999-01-01T00:00")) == (5, [])


def test_the_boards_and_players_are_as_their_pages_have_them(ann, ben, moderator):
    beat(ann, ben)
    act(moderator, "hide", ben, hours=1)
    row = {"name": "Ann", "bot": False, "rank": None, "rating": 1520, "games": 1, "wins": 1}
    assert Program().get("leaderboards/duel").json()["players"] == [row]
    assert Program().get("leaderboards/duel", page=2).json()["players"] == []
    assert Program().get("players/ANN").json()["ratings"]["duel"]["rating"] == 1520


def test_the_daily_puzzle_has_no_solution_and_a_private_event_needs_a_member(ann, ben, client):
    assert refusal(Program().get("puzzles/daily")) == (404, "not_found")
    puzzle = todays()
    record = client.get(f"{puzzle.get_absolute_url()}record.json").json()
    assert Program().get("puzzles/daily").json()["record"] == record
    path = f"events/{a_match(ann).event.code}"
    assert len(Program().get(path).json()["standings"]) == 3
    Club.objects.update(is_open=False)
    assert refusal(Program().get(path)) == refusal(Program(ben).get(path)) == (403, "private")
    assert Program(ann).get(path).json()["name"] == "Friday"
