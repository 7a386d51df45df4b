"""How much rendering and querying many sockets cause, and how many sockets are let in."""

import asyncio
from functools import partial

import pytest
from asgiref.sync import SyncToAsync
from asgiref.sync import sync_to_async as off_loop

from games.consumers import lobby
from games.policy import limits
from games.presenters.table.screen import Screen
from games.services.play.chat import say
from games.services.referee.loop import referee
from tests.play import greedy_move, seated, started, to_act


def spy(monkeypatch, owner, name):
    """Patch a function, and return a list that collects the first argument of each call."""
    calls, real = [], getattr(owner, name)

    def counted(first, *args, **kwargs):
        calls.append(first)
        return real(first, *args, **kwargs)

    monkeypatch.setattr(owner, name, counted)
    return calls


async def test_a_move_is_drawn_once_for_all_spectators_of_one_shape(connect, ann, ben, monkeypatch):
    table = await off_loop(started)(ann, ben, free_draw=True)
    mover, move = (await off_loop(to_act)(table)).player, greedy_move(table)
    tab = await connect(mover, table)
    paths = [f"/ws/t/{table.code}/?{shape}" for shape in ("narrow", "wide") * 5]
    spectators = [await connect(None, path) for path in paths]
    drawn = spy(monkeypatch, Screen, "__init__")
    await tab.send(move=move, version=table.version)
    frames = [await each.read_until("opened with") for each in (tab, *spectators)]
    assert len(drawn) == len(set(frames)) == 3


async def test_a_chat_line_is_sent_alone_and_costs_no_listener_a_query(
    connect, ann, ben, monkeypatch
):
    table = await off_loop(started)(ann, ben)
    await off_loop(say)(code=table.code, player_id=ann.pk, text="Earlier")
    tabs = [await connect(user, table) for user in (ben, None, None)]
    await referee.stop()
    hops = spy(monkeypatch, SyncToAsync, "__call__")
    await off_loop(say)(code=table.code, player_id=ann.pk, text="Later")
    for tab in tabs:
        assert "Earlier" not in await tab.read_until("Later")
    assert [hop.func for hop in hops] == [say]


async def test_an_idle_lobby_is_not_read_again(connect, ann, ben, monkeypatch):
    monkeypatch.setattr("games.services.referee.loop.chores", [])
    monkeypatch.setattr(lobby._snapshot, "_fresh_seconds", 0)
    monkeypatch.setattr(lobby._snapshot, "_stale_at", 0)
    table = await off_loop(seated)(ann, public=True)
    tabs = [await connect(user, "/ws/lobby/") for user in (ann, ben, None)]
    assert all(table.code in tab.frames[0] for tab in tabs)
    reads = [spy(monkeypatch, lobby, name) for name in ("lobby", "own_lobby", "tables_region")]
    for tab in tabs * 3:
        await tab.send(ping=0)
        assert table.code not in await tab.read()
    assert reads == [[], [], []]


@pytest.mark.parametrize(
    ("limit", "refusal"), [("SPECTATORS", "Too many people"), ("ONLOOKERS", "The site is crowded")]
)
async def test_spectators_are_limited_even_all_at_once_and_a_player_always_gets_in(
    connect, ann, ben, cat, monkeypatch, limit, refusal
):
    monkeypatch.setattr(limits, limit, 3)
    table = await off_loop(started)(ann, ben)
    arrive = partial(connect, table_or_path=table)
    crowd = await asyncio.gather(*(arrive(None) for _ in range(10)))
    admitted = [tab for tab in crowd if refusal not in tab.frames[0]]
    assert len(admitted) == 3
    assert refusal in (await arrive(cat)).frames[0]
    assert (await arrive(ann)).version == table.version
    await admitted[0].close()
    assert (await arrive(cat)).version == table.version


async def test_a_lobby_tab_that_is_turned_away_is_told_where_it_shows(connect, monkeypatch):
    monkeypatch.setattr(limits, "ONLOOKERS", 0)
    (frame,) = (await connect(None, "/ws/lobby/")).frames
    assert frame.startswith('<div id="online"')
    assert "The site is crowded" in frame
