import asyncio

from asgiref.sync import sync_to_async as off_loop

from games.selectors.lobby import lobby
from games.services.seating.quick_pair import start_seeking
from tests.factories import UserFactory
from tests.play import seated


async def shows(tab, text):
    async with asyncio.timeout(10):
        while text not in tab.frames[-1]:
            await tab.send(ping=0)
            await tab.read()
            await asyncio.sleep(0.1)
    return True


async def test_the_online_count_counts_people_and_not_tabs(connect, ann, ben):
    tab = await connect(ann, "/ws/lobby/")
    await connect(ann, "/ws/lobby/")
    at_table = await connect(ben, await off_loop(seated)(ben))
    await connect(None, "/ws/lobby/")
    assert await shows(tab, "3 people online")
    await at_table.close()
    assert await shows(tab, "2 people online")


async def test_a_new_public_table_appears_by_itself(connect, ann):
    tab = await connect(None, "/ws/lobby/")
    table = await off_loop(seated)(ann, public=True)
    await tab.read_until(table.code)


async def test_seekers_are_told_when_they_are_paired(connect, ann, ben):
    for player in (ann, ben):
        await off_loop(start_seeking)(player=player)
    tab = await connect(ann, "/ws/inbox/?told=earlier")
    await tab.read_until("Finding an opponent")
    await connect(ben, "/ws/lobby/")
    assert 'href="/t/' in await tab.read_until("Your opponent is here")


def test_a_waiting_host_is_listed_before_abandoned_tables_and_no_host_fills_the_list(ann, guest):
    waiting = seated(ann, public=True)
    for host in (*UserFactory.create_batch(30), *[guest] * 20):
        seated(host, public=True)
    listed = lobby(frozenset({str(ann.pk), str(guest.pk)})).open_tables
    hosts = [table.seats[0].player_id for table in listed]
    assert (hosts.count(guest.pk), listed[2].code) == (2, waiting.code)
