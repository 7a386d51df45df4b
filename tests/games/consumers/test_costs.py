"""What a move costs in queries, thread switches and bytes. Timings are for the benchmarks."""

import asyncio
import json
import re

import pytest
from asgiref.sync import SyncToAsync
from asgiref.sync import sync_to_async as off_loop
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.refusals import RefusedError
from games.policy.limits import OPEN_TABLES
from games.selectors.state import TableState
from games.services.play.broadcast import pack_change, unpack_change
from games.services.play.memory import remember, take_remembered
from games.services.play.turns import play_move
from games.services.seating.tables import TableOptions, create_table
from realtime import limits
from tests.play import fresh, greedy_move, play_until, settled, started, step, to_act


@pytest.mark.parametrize(("is_remembered", "statements"), [(True, 1), (False, 3)])
def test_an_ordinary_move_is_at_most_three_statements(
    transactional_db, ann, ben, is_remembered, statements
):
    table = play_until(started(ann, ben), lambda table: all(s.has_moved for s in table.occupants))
    move = {"player_id": to_act(table).player_id, "move": greedy_move(table)}
    if not is_remembered:
        take_remembered(table.code)
    with CaptureQueriesContext(connection) as queries:
        play_move(code=table.code, version=table.version, **move)
    assert len(queries) == statements


def test_the_reply_to_another_processs_move_is_one_statement(transactional_db, ann, ben):
    table = settled(ann, ben, clock=60, free_draw=True)
    before, moved = fresh(table), step(table)
    remember(before)
    event = {"state": TableState.of(moved), "is_move": True}
    # A process that has a bot account's group as well gets each event twice.
    _, arrived = (unpack_change(json.loads(json.dumps(pack_change(event)))) for _ in range(2))
    assert arrived["state"].facts == event["state"].facts
    move = {"player_id": to_act(moved).player_id, "move": greedy_move(moved)}
    with CaptureQueriesContext(connection) as queries:
        play_move(code=table.code, version=moved.version, **move)
    assert len(queries) == 1
    assert fresh(table).game.round.history[:-1] == moved.game.round.history


async def test_a_move_is_one_hop_to_the_database_thread_however_many_watch(
    connect, ann, ben, monkeypatch
):
    monkeypatch.setattr("games.services.referee.loop.chores", [])
    table = await off_loop(started)(ann, ben, free_draw=True)
    mover, move = (await off_loop(to_act)(table)).player, greedy_move(table)
    tabs = [await connect(user, table) for user in (mover, None, None, None)]
    hops, hop = [], SyncToAsync.__call__

    def counted(self, *args, **kwargs):
        if "Referee" not in repr(self.func):
            hops.append(self.func.__name__)
        return hop(self, *args, **kwargs)

    monkeypatch.setattr(SyncToAsync, "__call__", counted)
    await tabs[0].send(move=move, version=table.version)
    for tab in tabs:
        await tab.read_until("opened with")
    assert hops == ["run_together"]


async def test_a_viewer_gets_a_mean_of_4_kb_a_move_and_is_left_with_the_true_page(
    connect, ann, ben
):
    def regions(html):
        return dict(
            re.findall(r'<div id="(\w+)" hx-swap-oob="innerHTML">(.*?)</div>(?=<div id=|$)', html)
        )

    table = await off_loop(started)(ann, ben, pool="duel", clock=60)
    tabs = [await connect(player, table) for player in (ann, ben)]
    await asyncio.gather(*(tab.play_out() for tab in tabs))
    moves = len((await off_loop(fresh)(table)).moves.split())
    for player, tab in zip((ann, ben), tabs, strict=True):
        assert sum(len(frame.encode()) for frame in tab.frames[1:]) / moves < 4000
        pieced = {name: html for frame in tab.frames for name, html in regions(frame).items()}
        whole = regions((await connect(player, table)).frames[0])
        assert pieced | {"state": ""} == whole | {"state": ""}


async def test_a_folded_region_is_sent_while_it_is_open(connect, ann, ben):
    tab = await connect(ann, await off_loop(started)(ann, ben))
    assert 'id="tracker"' not in tab.frames[0]
    await tab.send(ping=tab.version, shows="wide,tracker")
    frame = await tab.read_until('id="tracker"')
    assert 'class="wide"' in frame


async def test_a_flood_of_messages_is_refused_and_closed(connect, ann, ben):
    tab = await connect(ann, await off_loop(started)(ann, ben))
    for _ in range(3 * limits.MESSAGE_BURST):
        await tab.send(ping=tab.version)
    await tab.read_until("too many messages")
    assert (await tab.socket.receive_output())["code"] == 4008


async def test_a_players_sockets_are_limited(connect, ann, ben, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS", 2)
    tabs = [await connect(user, "/ws/lobby/") for user in (ann, ann, ann, ben)]
    assert ["too many pages" in tab.frames[0] for tab in tabs] == [False, False, True, False]
    await tabs[0].close()
    assert "too many pages" not in (await connect(ann, "/ws/lobby/")).frames[0]


def test_a_players_open_tables_are_limited(ann):
    for _ in range(OPEN_TABLES):
        create_table(host=ann, options=TableOptions())
    with pytest.raises(RefusedError, match="Finish or leave one"):
        create_table(host=ann, options=TableOptions())


async def test_a_players_sockets_share_one_allowance(connect, ann, ben, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 2)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    table, refused = await off_loop(started)(ann, ben), []
    for user in (ann, ann, ann, ben):
        tab = await connect(user, table)
        await tab.send(move="?")
        refused.append("too many messages" in await tab.read_until("toast"))
    assert refused == [False, False, True, False]
