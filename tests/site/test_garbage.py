import asyncio
import gc
import weakref

import pytest

from matador_site.server import garbage
from matador_site.server.garbage import CROWD, LEAST_GROWTH_BLOCKS, YOUNG_OBJECTS, Collector


class Cycle:
    def __init__(self):
        self.itself = self


def blocks(share):
    return [object() for _ in range(int(share * LEAST_GROWTH_BLOCKS))]


def old_garbage(collector):
    """As a socket that was open at one collection, and has closed since."""
    cycle = Cycle()
    collector.collect()
    return weakref.ref(cycle)


@pytest.fixture
def connections():
    return list(range(CROWD))


@pytest.fixture
def collector(connections):
    thresholds = gc.get_threshold()
    yield Collector(connections)
    gc.unfreeze()
    gc.set_threshold(*thresholds)


async def test_in_a_crowd_new_garbage_is_freed_again_and_again(collector, monkeypatch):
    monkeypatch.setattr(garbage, "COLLECT_EVERY_SECONDS", 0)
    collector.keep_collecting()

    for _ in range(3):
        freed = asyncio.Event()
        weakref.finalize(Cycle(), freed.set)
        await asyncio.wait_for(freed.wait(), 10)


def test_with_no_crowd_new_garbage_waits_until_it_has_piled_up(collector, connections):
    connections.pop()
    first = weakref.ref(Cycle())

    collector.collect()
    assert first() is not None

    for _ in range(2 * YOUNG_OBJECTS):
        Cycle()
    assert first() is None


def test_old_garbage_is_left_until_memory_has_grown(collector):
    closed = old_garbage(collector)

    held = blocks(0.5)
    collector.collect()
    assert closed() is not None

    held += blocks(0.7)
    collector.collect()
    assert closed() is None


def test_a_larger_site_walks_everything_only_when_it_has_doubled(collector):
    held = blocks(3)
    closed = old_garbage(collector)

    held += blocks(2.5)
    collector.collect()
    assert closed() is not None

    held += blocks(1)
    collector.collect()
    assert closed() is None
