"""A page that sends nothing is still kept right."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async as off_loop
from django.db import OperationalError, connections
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.consumers import base, lobby, sweeps
from games.models import Table
from games.models.rooms import table_room
from games.selectors.state import table_state
from games.services.play.attendance import not_looking, present_at
from games.services.play.chat import say
from games.services.seating.dealing import sit
from notifications.kinds import Kind
from notifications.services import notify
from realtime import frame_counts, outbox
from realtime.presence import PAGE, presence
from tests.play import choosing, seated, started, step


@pytest.fixture
def lose_events(monkeypatch):
    return lambda: monkeypatch.setattr(outbox, "send", lambda group, event: None)


@pytest.fixture
def no_chores(monkeypatch):
    monkeypatch.setattr("games.services.referee.loop.chores", [])


async def test_a_move_whose_event_was_lost_arrives(connect, ann, ben, lose_events):
    table = await off_loop(started)(ann, ben, free_draw=True)
    tab = await connect(ben if await off_loop(choosing(ann))(table) else ann, table)
    lose_events()
    await off_loop(step)(table)
    await tab.read_until("is-yours")
    assert tab.version == table.version + 1


async def test_a_chat_line_whose_event_was_lost_arrives(connect, ann, ben, lose_events):
    table = await off_loop(started)(ann, ben)
    tab = await connect(ben, table)
    lose_events()
    await off_loop(say)(code=table.code, player_id=ann.pk, text="Lost")
    assert 'data-said="1"' in await tab.read_until("<bdi>Lost</bdi>")


async def test_a_deadline_that_downtime_moved_arrives(connect, ann, ben):
    table = await off_loop(started)(ann, ben, clock=60)
    tab, later = await connect(ben, table), timedelta(seconds=20)
    await Table.objects.aupdate(deadline=F("deadline") + later)
    await tab.read_until(f'data-deadline="{(table.deadline + later).timestamp():.1f}"')
    assert tab.version == table.version


@pytest.mark.usefixtures("no_chores")
async def test_a_header_whose_event_was_lost_arrives(connect, ann, ben, lose_events):
    table = await off_loop(started)(ann, ben)
    tab = await connect(ben, "/ws/inbox/")
    lose_events()
    await off_loop(notify)(player_id=ben.pk, kind=Kind.CHAT, link=table.get_absolute_url())
    await sweeps.sweep_headers()
    assert 'id="counts"' in await tab.read()


@pytest.mark.usefixtures("no_chores")
async def test_a_player_whose_lease_ran_out_is_shown_as_offline(connect, ann, ben):
    table = await off_loop(started)(ann, ben)
    presence.enter(table_room(table.code), str(ben.pk), PAGE)
    tab = await connect(ann, table)
    assert "Offline" not in tab.frames[0]
    presence.leave(table_room(table.code), str(ben.pk), PAGE)
    await sweeps.sweep_presence()
    assert "Offline" in await tab.read()


@pytest.mark.usefixtures("no_chores")
async def test_a_visitor_who_sits_down_is_not_shown_as_offline(connect, ann, ben):
    table = await off_loop(seated)(ann, players=3)
    tab = await connect(ann, table)
    await connect(ben, table)
    await off_loop(sit)(code=table.code, player=ben)
    assert "offline" not in (await tab.read_until("Ben")).lower()


async def test_the_lobby_hears_who_is_online(connect, ann, monkeypatch):
    monkeypatch.setattr(lobby, "ONLINE_SECONDS", 0)
    tab = await connect(None, "/ws/lobby/")
    if "1 person online" not in tab.frames[0]:
        await tab.read_until("1 person online")
    await connect(ann, "/ws/inbox/")
    await tab.read_until("2 people online")


@pytest.mark.usefixtures("no_chores")
async def test_the_sweeps_read_the_tables_once_and_send_nothing_when_all_is_well(
    connect, ann, ben, cat
):
    tables = [await off_loop(started)(ann, other) for other in (ben, cat)]
    tabs = [await connect(user, table) for table in tables for user in (ann, None)]
    queries = await off_loop(lambda: CaptureQueriesContext(connections["default"]))()
    await off_loop(queries.__enter__)()
    for sweep in (sweeps.sweep_tables, sweeps.sweep_presence, sweeps.sweep_headers):
        await sweep()
    assert all([await tab.socket.receive_nothing() for tab in tabs])
    await off_loop(queries.__exit__)(None, None, None)
    assert sum("chat_version" in query["sql"] for query in queries) == 1


@pytest.mark.usefixtures("no_chores")
async def test_a_page_is_told_its_count_of_frames_and_a_program_is_not(
    connect, ann, ben, monkeypatch
):
    monkeypatch.setattr(frame_counts, "AFTER_FRAME_SECONDS", 0)
    table = await off_loop(started)(ann, ben, free_draw=True)
    page, program = await connect(None, f"/ws/t/{table.code}/?counted"), await connect(None, table)
    await off_loop(step)(table)
    await asyncio.gather(page.read(), program.read())
    for _ in range(2):
        await frame_counts.tell_frame_counts()
    assert await page.read() == "2"
    assert await page.socket.receive_nothing()
    assert await program.socket.receive_nothing()


async def test_a_page_is_told_while_no_heartbeat_can_be_stored(connect, ann, ben, monkeypatch):
    def fail():
        raise OperationalError("no connection")

    table = await off_loop(started)(ann, ben)
    page = await connect(None, f"/ws/t/{table.code}/?counted")
    with monkeypatch.context() as patch:
        patch.setattr("games.services.referee.loop.beat", fail)
        await page.read_until("1 stalled")
    while await page.read() != "1":
        pass


async def test_a_socket_that_meets_a_database_failure_is_closed(connect, ann, monkeypatch, caplog):
    def fail(*arguments):
        raise OperationalError("no connection")

    monkeypatch.setattr(base, "player_for", fail)
    assert await connect(ann, "/ws/lobby/") is None
    assert "A socket was closed, as the database failed" in caplog.text


def test_while_redis_is_down_nobody_is_taken_to_be_absent(ann, ben, monkeypatch):
    table = seated(ann, ben, clock=30)
    presence.clear()
    facts = table_state(table.code).facts
    assert (len(not_looking(table)), present_at(facts)[table.code]) == (2, set())
    monkeypatch.setattr(type(presence), "may_lack_members", True)
    assert (not_looking(table), present_at(facts)[table.code]) == ([], {str(ann.pk), str(ben.pk)})
