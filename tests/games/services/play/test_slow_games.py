import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.refusals import RefusedError
from games.models import Author, Conduct, Outcome, Status, Table
from games.selectors.lobby import lobby
from games.selectors.slow_games import waiting_for
from games.services.referee.downtime import beat as heartbeat
from games.services.seating import seats
from games.services.seating.challenges import challenge
from games.services.seating.dealing import sit
from games.services.seating.quick_pair import start_seeking
from games.services.seating.tables import TableOptions, create_table
from tests.factories import UserFactory
from tests.markup import soup
from tests.play import DAY, choosing, fresh, greedy_move, play_until, started, step, to_act, told


def slow(*players, **options):
    return started(*players, **{"clock": DAY, "round_limit": 3} | options)


def anns_turn(ann, other, **options):
    return play_until(slow(ann, other, **options), choosing(ann))


def test_an_open_one_is_a_quick_match_stays_listed_and_deals_without_its_host(
    clock, ann, ben, guest, client_of
):
    client_of(ann).post("/tables/new/", {"clock": 3 * DAY, "public": "on"})
    table = clock.run(Table.objects.get(), days=8)
    assert [listed.code for listed in lobby(frozenset()).open_tables] == [table.code]
    with pytest.raises(RefusedError, match="registered"):
        sit(code=table.code, player=guest)
    sit(code=table.code, player=ben)
    assert (fresh(table).status, table.rules.round_limit) == (Status.PLAYING, 3)


def test_nothing_pauses_and_it_always_waits_for_a_real_move(clock, ann, ben):
    table = slow(ann, ben, pool="duel")
    while (table := clock.run(table, seconds=0)).is_live:
        player = to_act(table).player
        assert choosing(player)(table)
        assert [list(waiting_for(one)) for one in (ann, ben)].count([table]) == 1
        assert (waiting_for(player).get(), told(player)[-1][:15]) == (table, "It is your turn")
        step(table)
    assert sorted(seat.rating_after for seat in table.occupants) == [1490, 1510]
    winner, loser = (ann, ben)[:: -1 if table.winner else 1]
    assert told(winner)[-1] == f"You won your game with {loser}."
    assert told(loser)[-1] == f"You lost your game with {winner}."
    assert not any("your turn" in line for line in told(ann) + told(ben))
    assert ann.notifications.filter(kind="your_turn").count() == 1


def test_a_turn_has_one_reminder_with_a_quarter_left_which_spoils_no_open_page(clock, ann, ben):
    table = anns_turn(ann, ben)
    clock.run(table, hours=18, seconds=-1)
    assert not ann.notifications.filter(kind="reminder").exists()
    assert clock.run(table, hours=5).version == table.version
    assert ann.notifications.filter(kind="reminder").count() == 1


@pytest.mark.parametrize("comes_back", [False, True])
def test_the_second_turn_in_a_row_that_runs_out_forfeits(clock, ann, ben, comes_back):
    def run_out(table):
        table = clock.run(play_until(table, choosing(ann)), days=1)
        assert not table.occupants[0].away_since
        return table

    table = run_out(slow(ann, ben, pool="duel", round_limit=None))
    assert table.transcript.choosers(0) == [Author.STAND_IN]
    assert any("a bot moved for you" in line for line in told(ann))
    if comes_back:
        table = step(play_until(table, choosing(ann)))
    table = run_out(table)
    assert (table.outcome, table.winner) == (("", None) if comes_back else (Outcome.FORFEIT, 1))
    assert not Conduct.objects.exists()


def test_downtime_is_given_back(clock, ann, ben):
    table = anns_turn(ann, ben)
    heartbeat()
    clock.advance(days=2)
    heartbeat()
    after = clock.run(table, hours=17)
    assert (after.moves, (after.deadline - table.deadline).days) == (table.moves, 2)


def test_slow_games_block_no_live_one_and_the_reverse(ann, ben, cat, monkeypatch):
    monkeypatch.setattr(seats, "OPEN_TABLES", 2)
    slow(ann, ben, pool="duel")
    offer = challenge(maker=ann, opponent=cat, options=TableOptions(clock=DAY))
    start_seeking(player=ann)
    live = create_table(host=ann, options=TableOptions())
    slow(ann, cat)
    assert (fresh(live).is_live, bool(ann.seek)) == (True, True)
    started(ann, ben, clock=30)
    assert (fresh(live).is_live, fresh(offer).is_live) == (False, True)


def test_whoever_returns_sees_what_happened_with_the_rounds_sum(clock, ann, ben, client_of):
    table = play_until(slow(ann, ben), lambda t: len(t.game.rounds) == 2 and choosing(ann)(t))

    def recap():
        return soup(client_of(ann).get(table.get_absolute_url())).select_one("#recap").text

    assert re.search(rf"Round 1 has ended.* = {max(table.game.scores)}", recap())
    step(table)
    assert "Round 1" not in recap()


def test_home_starts_with_the_most_pressing_turn_and_a_move_leads_on(
    clock, ann, ben, cat, client_of
):
    later, sooner = anns_turn(ann, ben, clock=3 * DAY), anns_turn(ann, cat)
    client = client_of(ann)
    page = soup(client.get("/"))
    assert [link["href"] for link in page.select("main a")[:2]] == [
        table.get_absolute_url() for table in (sooner, later)
    ]
    assert (page.title.text[:4], page.select_one("#next-turn b").text) == ("(2) ", "2")
    assert client.get("/tables/next/").url == sooner.get_absolute_url()
    move = {"move": greedy_move(sooner), "version": sooner.version}
    assert client.post(f"/t/{sooner.code}/move/", move).url == later.get_absolute_url()


def test_home_takes_as_many_queries_for_one_game_as_for_many(ann, client_of):
    client, counts = client_of(ann), []
    for more in (1, 11):
        for other in UserFactory.create_batch(more):
            anns_turn(ann, other)
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            client.get("/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
