import asyncio
from contextvars import copy_context
from functools import partial

import pytest
from asgiref.sync import sync_to_async as off_loop

from accounts.refusals import RefusedError
from games.services.play.turns import play_move
from realtime import batching
from realtime.handover import Handover
from tests.play import fresh, greedy_move, started, to_act


def next_move(table):
    chosen = {"player_id": to_act(table).player_id, "move": greedy_move(table)}
    return partial(play_move, code=table.code, version=table.version, **chosen)


async def test_a_move_that_raises_spoils_no_other_in_its_batch(
    transactional_db, ann, ben, monkeypatch
):
    tables = [await off_loop(started)(ann, ben, seed=seed) for seed in range(2)]
    first, last = [await off_loop(next_move)(table) for table in tables]
    sizes, run_all = [], batching._run_in_order
    monkeypatch.setattr(
        batching, "_run_in_order", lambda works: sizes.append(len(works)) or run_all(works)
    )
    batcher = batching.Batcher()

    outcomes = await asyncio.gather(
        *map(batcher.run, (first, first, lambda: 1 / 0, last)), return_exceptions=True
    )

    assert sizes == [4]
    assert (outcomes[0], outcomes[3]) == (None, None)
    assert isinstance(outcomes[1], RefusedError)
    assert isinstance(outcomes[2], ZeroDivisionError)
    for table in tables:
        assert (await off_loop(fresh)(table)).version == table.version + 1


@pytest.mark.parametrize(("callers", "sizes"), [(2, [1, 1]), (batching.CROWD, [2])])
async def test_only_in_a_crowd_does_a_call_wait_for_company(monkeypatch, callers, sizes):
    batches = []

    async def run(works):
        batches.append(len(works))
        return [None] * len(works)

    monkeypatch.setattr(batching, "_run_on_database_thread", run)
    monkeypatch.setattr(batching, "WORTHWHILE_BATCH", 2)
    monkeypatch.setattr(batching, "GATHER_SECONDS", 600)
    batcher = batching.Batcher(range(callers))
    first = asyncio.create_task(batcher.run(print))
    for _ in range(5):
        await asyncio.sleep(0)
    await asyncio.wait_for(asyncio.gather(first, batcher.run(print)), 10)
    assert batches == sizes


async def test_a_call_that_finds_no_company_is_still_run(transactional_db):
    ran = []
    await asyncio.wait_for(batching.Batcher(range(batching.CROWD)).run(lambda: ran.append(1)), 10)
    assert ran == [1]


async def test_held_calls_wait_for_the_end_of_their_block_but_hold_up_no_others():
    handover, made = Handover(), []
    handover.attach()
    others = copy_context()
    with handover.held():
        handover.call(made.append, "held")
        await asyncio.sleep(0)
        assert made == []
        others.run(handover.call, made.append, "other")
        await asyncio.sleep(0)
        assert made == ["held", "other"]
        handover.call(made.append, "last")
    await asyncio.sleep(0)
    assert made == ["held", "other", "last"]
