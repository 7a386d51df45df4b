"""Replays, reviews, retries and hints."""

from itertools import pairwise

import pytest

from games.models import Table
from games.services.play.forfeits import resign
from study.models import Review
from study.past import PastGame
from study.presenters.summary import ReviewSummary
from study.services.reviews import REVIEW_JOBS
from tests.markup import soup
from tests.play import beat, choosing, fresh, play_out, play_until, reviewed, started, step

HTMX = {"HX-Request": "true"}


@pytest.fixture
def finished(ann, ben):
    return play_out(started(ann, ben, target=25, seed=3))


@pytest.mark.parametrize("page", ["replay", "review", "retry"])
def test_nothing_is_offered_while_the_game_is_on(ann, ben, client_of, page):
    path = f"/t/{started(ann, ben).code}/{page}/"
    assert client_of(ann).get(path).status_code == 404
    assert client_of(ann).post(path).status_code in {404, 405}
    assert not Review.objects.exists()


def test_every_position_has_a_link_from_one_seat_or_all(ann, ben, client):
    finished = play_out(started(ann, ben, round_limit=2, seed=3))

    def hands(query):
        page = soup(client.get(f"/t/{finished.code}/replay/?{query}"))
        return [len(row.select("svg")) for row in page.select("#hands li")]

    assert (hands("at=0"), hands("at=0&seat=1"), sorted(hands("at=1"))) == ([7, 7], [0, 7], [6, 7])
    last = sum(len(round_.history) + 1 for round_ in finished.game.rounds) - 1
    path = f"/t/{finished.code}/replay/?at="
    reviewed(finished)
    assert {client.get(f"{path}{at}", headers=HTMX).status_code for at in range(last + 1)} == {200}
    assert client.get(f"{path}{last + 1}").status_code == 404


def test_a_game_resigned_at_the_deal_can_be_replayed_and_reviewed(ann, ben, client):
    table = reviewed(beat(ann, ben))
    replay, review = (client.get(f"/t/{table.code}/{page}/").text for page in ("replay", "review"))
    assert "Ann won. Ben forfeited." in replay
    assert "Ann won. Ben forfeited." in review
    assert ("No move was clearly a mistake." in review, "From luck" in review) == (True, False)


def test_only_scored_rounds_are_put_down_to_the_deal_or_the_play(ann, ben):
    splits = []
    for more_moves in (0, 17):
        table = play_until(started(ann, ben, seed=3), lambda table: table.game.results)
        for _ in range(more_moves):
            table = step(table)
        resign(code=table.code, player_id=ben.pk)
        game = PastGame.of(reviewed(fresh(table)))
        splits.append(ReviewSummary(game, 0).split)
    assert any(grade.round_number == 2 and grade.loss.points > 1 for grade in game.grades.values())
    assert splits[0] == splits[1]


def test_mistakes_are_listed_in_order_and_only_your_own_are_yours(finished, ann, client_of):
    game = PastGame.of(reviewed(finished))
    for seat in (None, 0, 1):
        summary = ReviewSummary(game, seat)
        for listed in (summary.costliest, summary.other_mistakes):
            points = [decision.grade.loss.points for decision in listed]
            assert points == sorted(points, reverse=True)
    own, other = (
        client_of(ann).get(f"/t/{finished.code}/retry/?step={game.mistakes(seat)[0]}").text
        for seat in (0, 1)
    )
    assert ("Your turn" in own, "Your turn" in other, ">you<" in other) == (True, False, False)


def test_a_replay_shows_what_the_chosen_seat_could_know(finished, client):
    page = client.get(f"/t/{finished.code}/replay/?seat=1").text
    assert "What Ben could know" in page


def test_a_review_shows_its_progress_and_survives_a_lost_worker(finished, client, clock):
    page = client.post(f"/t/{finished.code}/review/", follow=True).text
    assert f"0 of {len(finished.game.rounds)} rounds" in page
    clock.advance(seconds=1)
    assert REVIEW_JOBS.claim() is not None
    assert REVIEW_JOBS.claim() is None
    clock.advance(seconds=31)
    assert REVIEW_JOBS.claim() is not None
    reviewed(finished)
    part = client.get(f"/t/{finished.code}/review/?progress", headers=HTMX).text
    assert ("Accuracy" in part, "hx-get" in part, "<main" in part) == (True, False, False)


def test_moves_that_a_stand_in_made_are_not_graded(finished):
    Table.objects.update(
        moves="".join(
            " ".join(f"{w}!" for w in line.split()) + "\n" for line in finished.moves.splitlines()
        )
    )
    assert reviewed(fresh(finished)).review.grades == []


def test_the_deal_and_the_play_add_up_to_the_result(finished):
    summary = ReviewSummary(PastGame.of(reviewed(finished)), own_seat=0)
    (own, other), split = summary.performances, summary.split
    assert split.play + split.deal == finished.game.scores[0] - finished.game.scores[1]
    assert split.play == pytest.approx(other.lost - own.lost, abs=1)


def test_a_retry_takes_the_better_move_and_not_the_mistake(finished, client):
    mistake = ReviewSummary(PastGame.of(reviewed(finished)), None).costliest[0]
    path = f"/t/{finished.code}/retry/?step={mistake.position}&move="
    assert "worse than the best" in client.get(path + mistake.grade.played).text
    assert "not a legal move" in client.get(path + "pass").text
    assert "The best move" in client.get(path + mistake.grade.best).text


@pytest.mark.parametrize(
    ("opponent", "pool", "answer"),
    [
        ("casual", "", "Best move:"),
        ("casual", "solo", "hints only in"),
        (None, "", "hints only in"),
    ],
)
def test_hints_are_for_unrated_games_against_bots_alone(
    ann, ben, client_of, opponent, pool, answer
):
    table = play_until(started(ann, opponent or ben, pool=pool), choosing(ann))
    assert answer in client_of(ann).post(f"/t/{table.code}/hint/", headers=HTMX).text


def test_the_hint_the_review_and_the_retry_agree(ann, client_of):
    table, client, hinted = started(ann, "casual", round_limit=1), client_of(ann), {}
    while (table := fresh(table)).is_live:
        if not choosing(ann)(table):
            step(table)
            continue
        advice = soup(client.post(f"/t/{table.code}/hint/", headers=HTMX)).select_one(".advice")
        assert advice.select_one("a")["href"].startswith("/learn/")
        hinted[advice["data-position"]] = move = advice["data-move"]
        client.post(f"/t/{table.code}/move/", {"move": move, "version": table.version})
    own = {at: g for at, g in PastGame.of(reviewed(table)).grades.items() if g.seat == 0}
    assert own
    for at, grade in own.items():
        hint = hinted[f"{grade.round_number}.{grade.move_number}"]
        assert (next(iter(grade.analysis)), grade.loss) == (hint, (0, 0))
        retry = client.get(f"/t/{table.code}/retry/", {"step": at, "move": hint})
        assert "The best move." in retry.text


def test_a_position_is_ranked_alike_before_and_after_the_review(finished, client):
    def ranking():
        return soup(client.get(f"/t/{finished.code}/replay/?at=0")).select_one(".options")

    before = ranking()
    reviewed(finished)
    assert (len(before.select("li")), len(before.select(".tag"))) == (7, 1)
    assert ranking() == before


def test_the_review_opens_on_your_costliest_move_with_every_mistake_on_its_graph(
    finished, ann, client_of
):
    past = PastGame.of(reviewed(finished))
    page = soup(client_of(ann).get(f"/t/{finished.code}/review/"))
    assert int(page.select_one("[type=range]")["value"]) == past.mistakes(0)[0]
    assert [int(dot["data-at"]) for dot in page.select("#graph .slip")] == past.mistakes()
    assert page.select_one(".options .is-mistake .tag").text == "Played"


def test_a_line_is_played_against_a_bot_can_be_undone_and_changes_no_record(finished, client):
    def follow(page, selector):
        return soup(client.get(path + page.select_one(selector)["href"]))

    def shown(page):
        return page.select_one("#board"), page.select_one("#moves")

    path = f"/t/{finished.code}/replay/"
    pages = [soup(client.get(path))]
    while pages[-1].select(".option"):
        pages.append(follow(pages[-1], ".option"))
    assert "Grandmaster bot" in pages[-1].select_one("#summary").text
    assert [len(hand.select("svg")) > 0 for hand in pages[1].select("#hands li")].count(True) == 1
    for earlier, later in pairwise(pages):
        assert shown(follow(later, "#undo")) == shown(earlier)
    assert shown(follow(pages[-1], "#leave-line")) == shown(pages[0])
    assert (fresh(finished).moves, fresh(finished).version) == (finished.moves, finished.version)
    assert client.get(path, {"line": "pass"}).status_code == 404


def test_a_review_that_has_only_losses_opens_whole_and_can_be_done_again(finished, client):
    path, review = f"/t/{finished.code}/review/", reviewed(finished).review
    table_of_accuracy = soup(client.get(path)).select_one("table.list")
    rows = [
        [*row[:4], {move: figures[:2] for move, figures in row[4].items()}] for row in review.rows
    ]
    Review.objects.update(rows=rows, chances=[])
    page = soup(client.post(path, follow=True))
    assert (page.select_one("table.list"), page.select("#graph")) == (table_of_accuracy, [])
    assert "A mistake:" in page.select_one(".options").text
    assert "0 of" in client.post(path, {"again": ""}, follow=True).text
    assert reviewed(finished).review.rows == review.rows
    client.post(path, {"again": ""})
    assert Review.objects.get().is_done


@pytest.mark.parametrize(
    ("opponent", "pool", "has_odds"),
    [("casual", "", True), ("casual", "solo", False), (None, "", False)],
)
def test_only_unrated_games_against_bots_give_the_odds_of_the_unseen_tiles(
    ann, ben, client_of, opponent, pool, has_odds
):
    path = started(ann, opponent or ben, pool=pool).get_absolute_url()
    tracker = soup(client_of(ann).get(path)).select_one("#tracker")
    assert (len(tracker.select("svg")), "%" in tracker.text) == (21, has_odds)
    assert "%" not in soup(client_of(None).get(path)).select_one("#tracker").text
