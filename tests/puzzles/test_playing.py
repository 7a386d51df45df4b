import json
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games.rules import read_record
from games.services.players.guests import adopt_guest, expire_guests
from puzzles.models import Attempt, Puzzle, Solver
from puzzles.proofs import after_defence, best_move, winning_moves
from puzzles.selectors import attempt_at, next_puzzle, streak_of
from puzzles.services import give_up, play_move
from tests.markup import soup
from tests.play import play_out, reviewed, started
from tests.puzzles.solving import blunder, fail, solve, stocked, todays

HTMX = {"HX-Request": "true"}


def page_of(client, puzzle, query=""):
    return soup(client.get(puzzle.get_absolute_url() + query))


def status(client, puzzle):
    (element,) = page_of(client, puzzle).select("[data-status]")
    return element["data-status"]


def move(client, puzzle, move, **more):
    fields = {"move": str(move), **more}
    return client.post(f"/puzzles/{puzzle.code}/move/", fields, headers=HTMX).text


def game_of(client, puzzle):
    return read_record(client.get(f"/puzzles/{puzzle.code}/record.json").content).replay()


def test_a_visitor_plays_every_puzzle_out_by_its_buttons(puzzles, client):
    for puzzle in puzzles[:4]:
        while status(client, puzzle) == "playing":
            game = game_of(client, puzzle)
            buttons = [b["value"] for b in page_of(client, puzzle).select("button[name=move]")]
            assert buttons == list(map(str, game.round.legal_moves))
            assert "toast" not in move(client, puzzle, best_move(game))
        assert status(client, puzzle) == "solved"
        assert game_of(client, puzzle).scores[puzzle.game.round.turn] > 0
    assert User.objects.get().solver.solved == 4


def test_any_move_that_keeps_the_win_is_accepted(puzzles, ann):
    def with_two_wins(puzzle):
        game = puzzle.game
        while not game.round.ended and len(winning_moves(game)) < 2:
            game = after_defence(game, best_move(game))
        return not game.round.ended

    puzzle = next(filter(with_two_wins, puzzles))
    while len(winning_moves(game := attempt_at(puzzle, ann).game)) < 2:
        play_move(puzzle=puzzle, player=ann, move=str(best_move(game)))
    other = next(m for m in winning_moves(game) if m != best_move(game))
    play_move(puzzle=puzzle, player=ann, move=str(other))
    assert attempt_at(puzzle, ann).status != "failed"


def test_a_wrong_move_is_punished_on_the_board_and_then_the_solution_is_shown(puzzle, client):
    move(client, puzzle, blunder(puzzle.game))
    assert status(client, puzzle) == "failed"
    solution_at = int(page_of(client, puzzle).select_one("#onward")["href"].split("=")[1])
    punished, start, end = (
        page_of(client, puzzle, f"?at={n}") for n in (solution_at - 1, solution_at, 99)
    )
    assert punished.select_one("#summary .summary")
    assert "You had the fewest" not in punished.text
    assert {g["data-move"] for g in start.select(".ghost")} == {str(best_move(puzzle.game))}
    assert "You had the fewest" in end.text
    assert not start.select("button[name=move]")


def test_nothing_tells_the_solution_early(puzzle, client):
    plain = client.get(puzzle.get_absolute_url(), headers=HTMX).text
    for slide in range(12):
        query = f"?at={slide}"
        assert client.get(puzzle.get_absolute_url() + query, headers=HTMX).text == plain
        page = page_of(client, puzzle, query)
        assert page.select("#coach, #board") == page_of(client, puzzle).select("#coach, #board")
    ghosts = [ghost["data-move"] for ghost in page.select("#board .narrow .ghost")]
    assert ghosts == list(map(str, puzzle.game.round.legal_moves))
    assert game_of(client, puzzle) == puzzle.game


@pytest.mark.parametrize("bad", ["L0-1x", "pass", "draw", "", "2-3", "x" * 99])
def test_a_move_that_cannot_be_made_costs_nothing(puzzle, client, bad):
    assert 'class="toast"' in move(client, puzzle, bad)
    assert (status(client, puzzle), User.objects.count()) == ("playing", 0)


def test_a_stale_tab_cannot_fail_an_attempt(puzzle, ann, client_of):
    move(client_of(ann), puzzle, best_move(puzzle.game), step=0)
    attempt = attempt_at(puzzle, ann)
    answer = move(client_of(ann), puzzle, attempt.game.round.legal_moves[0], step=0)
    assert ("already moved" in answer, attempt_at(puzzle, ann).moves) == (True, attempt.moves)


@pytest.mark.parametrize(("finish", "change"), [(solve, 20), (fail, -20)])
def test_both_ratings_move_on_the_first_attempt_only(puzzle, ann, client_of, finish, change):
    Puzzle.objects.update(rating=1500)
    finish(puzzle, ann)
    for again in (best_move(puzzle.game), blunder(puzzle.game)):
        assert "had your try" in move(client_of(ann), puzzle, again)
    client_of(ann).post(f"/puzzles/{puzzle.code}/give-up/")
    puzzle.refresh_from_db()
    assert (Solver.objects.get().rating, puzzle.rating) == (1500 + change, 1500 - change)
    assert (puzzle.plays, Attempt.objects.get().rating_change) == (1, change)


def test_giving_up_fails_and_goes_straight_to_the_solution(puzzle, ann, client_of):
    give_up(puzzle=puzzle, player=ann)
    assert "The winning move is" in page_of(client_of(ann), puzzle).text
    assert Solver.objects.get().rating < 1500


def test_a_solution_seen_as_a_guest_gives_the_account_no_new_try(puzzles, ann, guest):
    solve(puzzles[1], ann)
    rating = Solver.objects.get().rating
    play_move(puzzle=puzzles[0], player=ann, move=str(best_move(puzzles[0].game)))
    for puzzle in puzzles[:3]:
        fail(puzzle, guest)
    adopt_guest(guest=guest, player=ann)
    assert [attempt_at(p, ann).status for p in puzzles[:3]] == ["failed", "solved", "failed"]
    assert Solver.objects.get().rating == rating


def test_training_serves_the_nearest_unseen_puzzle_and_finishes_what_was_begun(puzzles, ann):
    for puzzle, rating in zip(puzzles, [1500, 1510, 1440, 1900, *[900] * 8], strict=True):
        Puzzle.objects.filter(pk=puzzle.pk).update(rating=rating)
    Puzzle.objects.filter(pk=puzzles[0].pk).update(day=timezone.localdate())
    assert next_puzzle(ann) == next_puzzle(None) == puzzles[1]
    fail(puzzles[1], ann)
    assert next_puzzle(ann) == puzzles[2]
    play_move(puzzle=puzzles[3], player=ann, move=str(best_move(puzzles[3].game)))
    assert next_puzzle(ann) == puzzles[3]


def test_with_no_puzzle_yet_the_pages_say_so(db, client):
    for path in ("/puzzles/daily/", "/puzzles/next/"):
        assert "No puzzle is ready yet" in client.get(path).text
    assert "Today’s puzzle" not in client.get("/").text


def test_the_daily_puzzle_and_the_streak_go_by_the_players_own_days(puzzles, ann, client_of):
    for number, puzzle in enumerate(puzzles[:5]):
        puzzle.day = date(2027, 1, 4 + number)
        puzzle.save()
    with time_machine.travel(datetime(2027, 1, 5, 7, tzinfo=UTC), tick=False) as traveller:
        client = client_of(ann)
        client.cookies["zone"] = "America/Los_Angeles"
        # Late on Monday and early on Tuesday, which in UTC are both Tuesday.
        for puzzle in puzzles[:2]:
            assert client.get("/puzzles/daily/").url == puzzle.get_absolute_url()
            while status(client, puzzle) == "playing":
                assert "toast" not in move(client, puzzle, best_move(game_of(client, puzzle)))
            traveller.shift(timedelta(hours=2))
        line = page_of(client, puzzles[1]).select_one("#share")["value"]
        link = f"http://testserver/puzzles/{puzzles[1].code}/"
        assert line == f"I solved the Matador puzzle of 5 Jan 2027. Streak: 2 days. {link}"
        traveller.shift(timedelta(days=1))
        assert "Streak: 2 days." in client.get("/").text
        traveller.shift(timedelta(days=1))
        solve(puzzles[2], ann)
        assert streak_of(ann) == 0
        solve(puzzles[3], ann)
        assert streak_of(ann) == 1
        traveller.shift(timedelta(days=1))
        fail(puzzles[4], ann)
        assert streak_of(ann) == 0


def test_a_guest_who_only_does_puzzles_is_kept(puzzle, guest, client_of, clock):
    clock.advance(days=25)
    move(client_of(guest), puzzle, blunder(puzzle.game))
    clock.advance(days=25)
    expire_guests()
    assert Attempt.objects.get().player == guest
    clock.advance(days=6)
    expire_guests()
    assert not Attempt.objects.exists()


def test_the_leaderboard_ranks_registered_players_with_enough_puzzles(
    ann, ben, cat, dev, guest, moderator, client
):
    rows = {ann: (1600.2, 5), ben: (1599.6, 9), cat: (1900, 4), dev: (2000, 9), guest: (2000, 9)}
    for player, (rating, plays) in (rows | {moderator: (1400, 5)}).items():
        Solver.objects.create(player=player, rating=rating, plays=plays)
    dev.sanctions.create(measure="hidden", reason="R", issued_by=moderator)
    page = soup(client.get("/leaderboard/puzzles/"))
    shown = [row.text.split()[:3] for row in page.select("tbody tr")]
    expected = ["1 Ann 1600", "1 Ben 1600", "3 Mia 1400", "\N{EN DASH} Cat 1900"]
    assert shown == [row.split() for row in expected]


def test_own_mistakes_are_offered_again_without_their_answers(ann, ben, cat, client_of):
    table = reviewed(play_out(started(ann, ben, target=25, seed=3)))
    page = client_of(ann).get("/puzzles/mine/").text
    assert f"/t/{table.code}/retry/?step={table.occupants[0].costliest}" in page
    assert ("Ben, round" in page, "Better" in page) == (False, False)
    assert "No mistakes have been found" in client_of(cat).get("/puzzles/mine/").text


def test_the_download_has_the_attempts(ann, client_of):
    solve(puzzle := todays(), ann)
    data = json.loads(client_of(ann).post("/accounts/export/").getvalue())
    assert [(row["code"], row["status"]) for row in data["puzzles"]] == [(puzzle.code, "solved")]


def test_past_attempts_are_listed_each_with_the_rating_that_it_led_to(ann, client_of):
    first, second = stocked(2)
    solve(first, ann)
    then = Solver.objects.get().shown
    fail(second, ann)
    client, now = client_of(ann), Solver.objects.get().shown
    assert f"Puzzle rating {then} " in client.get(first.get_absolute_url()).text
    rows = soup(client.get("/puzzles/")).select("#attempts .rows > li")
    assert [(row.a.text, row.a["href"], int(row.span.text.split()[0])) for row in rows] == [
        ("Not solved", second.get_absolute_url(), now),
        ("Solved", first.get_absolute_url(), then),
    ]
    Attempt.objects.update(rating_after=None)
    assert str(now) not in soup(client.get(first.get_absolute_url())).select_one(".coach").text
