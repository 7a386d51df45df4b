"""An event's page and its projector are pushed their changes."""

from unittest import mock

import pytest
from asgiref.sync import sync_to_async
from django.test import Client

from clubs import consumers
from clubs.models import Match
from clubs.presenters import live
from clubs.services.clubs import edit_club, set_director
from tests.clubs.night import evening


@pytest.fixture
def night(transactional_db, night):
    return night


async def post(night, *action, **fields):
    await sync_to_async(night.post)(*action, **fields)


async def test_a_change_is_drawn_once_for_all_who_would_see_the_same(night, connect, ann, ben):
    tabs = [await connect(user, f"/ws{night.path}") for user in (None, None, ben, ann)]
    spanish = await connect(None, f"/ws{night.path}", language="es")
    with mock.patch.object(live, "render_region", wraps=live.render_region) as drawing:
        await post(night, "pair")
        frames = [await tab.read_until("Match 1 of 2") for tab in tabs]
        await spanish.read_until("Ronda 1 de 2")
    drawn = [call.args[0] for call in drawing.call_args_list]
    assert drawn.count("clubs/live/progress.html") == 2
    assert ["Confirm" in frame for frame in frames] == [False, False, False, True]
    key = await sync_to_async(lambda: night.event.projector_key)()
    secrets = [key, (await Match.objects.afirst()).pad_code]
    assert not [one for one in secrets for tab in tabs[:3] if one in "".join(tab.frames)]


async def test_a_quiet_page_costs_no_query_and_is_sent_nothing_that_it_has(night, connect):
    stamp = (await sync_to_async(Client().get)(night.path)).context["live"].stamp
    tab = await connect(None, f"/ws{night.path}?seen={stamp}")
    with mock.patch.object(consumers, "database_sync_to_async") as database:
        await consumers.push_changes()
        await tab.send(ping=0)
        await tab.read()
    assert (tab.frames, database.called) == (["<i></i>"] * 2, False)
    await tab.close()
    assert consumers.rooms == {}


async def test_whoever_loses_access_is_told_and_gets_nothing_more(night, connect, club, ann, ben):
    await sync_to_async(set_director)(club=club, director=ann, name="Ben", directs=True)
    outsider, former = [await connect(user, f"/ws{night.path}") for user in (None, ben)]
    await sync_to_async(set_director)(club=club, director=ann, name="Ben", directs=False)
    assert "desk-heading" not in await former.read_until('id="desk"')
    await sync_to_async(edit_club)(club=club, director=ann, name="P", description="", is_open=False)
    await outsider.read_until("no longer open to you")
    late = await connect(None, f"/ws{night.path}")
    assert ("Ada" in late.frames[0], "no longer open" in late.frames[0]) == (False, True)
    for tab in (outsider, late):
        assert (await tab.socket.receive_output())["type"] == "websocket.close"


async def test_a_projector_whose_link_was_replaced_says_so(night, connect):
    path = await sync_to_async(lambda: f"{night.path}projector/?key={night.event.projector_key}")()
    wall = await connect(None, f"/ws{path}")
    await post(night, "timer", minutes=5)
    await wall.read_until('id="timer"')
    await post(night, "link")
    await wall.read_until("This link has been replaced")
    assert "This link has been replaced" in (await sync_to_async(Client().get)(path)).text


async def test_each_entrant_is_sent_their_own_table(transactional_db, club, director, connect, ben):
    night = await sync_to_async(evening)(director, club, "Ann, Ben, Cat, Dev", venue="online")
    tab = await connect(ben, f"/ws{night.path}")
    await post(night, "pair")
    frame = await tab.read_until("Go to your table")
    seat = await ben.seats.select_related("table").aget()
    assert f'href="{seat.table.get_absolute_url()}">Go to your table' in frame


def test_a_page_whose_socket_is_down_can_ask_for_its_regions(night):
    stamp, asking = Client().get(night.path).context["live"].stamp, {"HX-Request": "true"}
    assert Client().get(night.path, {"seen": stamp}, headers=asking).text == ""
    night.post("pair")
    assert "Match 1 of 2" in Client().get(night.path, {"seen": stamp}, headers=asking).text
