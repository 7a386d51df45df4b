import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from accounts.refusals import RefusedError
from games.models import Table
from games.services.analysis import thinking
from games.services.referee.loop import referee
from tests.games.bots.stuck import crashing, dying_once, stuck
from tests.play import fresh, started


@sync_to_async
def with_master_to_lead(player, **options):
    tables = (started(player, "master", seed=seed, target=25, **options) for seed in range(99))
    return next(table for table in tables if table.game.round.turn == 1 or not table.delete())


async def test_a_bot_stuck_for_two_seconds_delays_no_other_table(connect, ann, ben, monkeypatch):
    """This checks order, not time: the other table's moves all come before the stuck bot's."""
    monkeypatch.setattr(thinking, "choose_move", stuck)
    monkeypatch.setattr(thinking, "THINK_TIMEOUT", timedelta(seconds=30))
    slow = await with_master_to_lead(ann)
    other = await sync_to_async(started)(ben, "casual")
    waiting, playing = await connect(ann, slow), await connect(ben, other)
    while slow.code not in referee._thinking:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    await playing.play_out(until_version=other.version + 10)
    assert (await sync_to_async(fresh)(slow)).version == slow.version
    await waiting.read_until("opened with")


@pytest.mark.parametrize("trouble", ["crashes", "is slow", "backs up"])
async def test_an_unrated_table_gets_a_stand_ins_move_marked_as_one_when_the_pool(
    connect, ann, monkeypatch, caplog, trouble
):
    monkeypatch.setattr(thinking, "choose_move", crashing if trouble == "crashes" else stuck)
    if trouble == "is slow":
        monkeypatch.setattr(thinking, "THINK_TIMEOUT", timedelta(seconds=0.1))
    elif trouble == "backs up":
        monkeypatch.setattr(thinking, "bots", thinking.Workers(processes=1, backlog=0, niceness=0))
    tab = await connect(ann, await with_master_to_lead(ann))
    if "opened with" not in tab.frames[0]:
        await tab.read_until("opened with")
    assert "gave no move" in caplog.text
    assert "A bot made that move." in tab.frames[-1]


async def test_a_rated_bot_waits_for_its_own_move(connect, ann, monkeypatch, caplog):
    workers = thinking.bots
    monkeypatch.setattr(thinking, "bots", thinking.Workers(processes=1, backlog=0, niceness=0))
    table = await with_master_to_lead(ann, pool="solo")
    tab = await connect(ann, table)
    async with asyncio.timeout(20):
        while caplog.text.count("gave no move") < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    assert (await sync_to_async(fresh)(table)).version == table.version
    monkeypatch.setattr(thinking, "bots", workers)
    await tab.read_until("opened with")
    assert "!" not in (await sync_to_async(fresh)(table)).moves


async def test_one_broken_table_stops_no_other(connect, ann, ben, caplog):
    broken = await sync_to_async(started)(ann, "casual")
    ago = timezone.now() - timedelta(minutes=1)
    await Table.objects.filter(pk=broken.pk).aupdate(moves="nonsense\n", due_at=ago, idle_since=ago)
    tab = await connect(ben, await sync_to_async(started)(ben, "casual", target=25))
    await tab.play_out()
    assert tab.status == "finished"
    assert f"Table {broken.code}" in caplog.text
    assert broken.last_secret not in caplog.text


async def test_a_killed_workers_question_is_asked_again(tmp_path):
    assert await thinking.bots.run(dying_once, tmp_path / "a bot's") == "answered"
    assert await asyncio.to_thread(thinking.ask, dying_once, tmp_path / "a person's") == "answered"


def test_a_question_that_kills_every_worker_is_refused(monkeypatch):
    monkeypatch.setattr(thinking, "TRIES", 1)
    with pytest.raises(RefusedError, match="busy"):
        thinking.ask(crashing, None, None, None)
