"""What `games.hooks` guarantees to the apps that use it."""

import asyncio
import json
from datetime import timedelta

import pytest
from django.utils.html import format_html

from games import hooks
from games.models import Rating, Status
from games.services.play.forfeits import resign
from games.services.players.deletion import delete_account
from games.services.players.guests import adopt_guest
from realtime.chores import Chore
from tests.play import beat, fresh, started


@pytest.fixture
def attach(monkeypatch):
    return lambda name, hook: monkeypatch.setattr(hooks, name, [*getattr(hooks, name), hook])


def test_an_ending_is_heard_once_with_its_ratings_written(ann, ben, attach):
    heard = []
    attach("game_ended", lambda table: heard.append((table.winner, Rating.objects.count())))
    beat(ann, ben)
    assert heard == [(0, 2)]


def test_a_hook_that_fails_undoes_the_ending(ann, ben, attach):
    table = started(ann, ben, pool="duel")
    attach("game_ended", lambda table: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        resign(code=table.code, player_id=ann.pk)
    assert (fresh(table).status, Rating.objects.count()) == (Status.PLAYING, 0)


def test_an_account_is_heard_of_from_adoption_to_deletion(ann, guest, attach, client_of):
    heard, guest_id = [], guest.pk
    attach("guest_adopted", lambda was, now: heard.append((was.pk, now)))
    attach("account_exported", lambda player: {"medals": [player.username]})
    attach("account_deleted", heard.append)
    adopt_guest(guest=guest, player=ann)
    assert json.loads(client_of(ann).post("/accounts/export/").getvalue())["medals"] == ["Ann"]
    delete_account(player=ann)
    assert heard == [(guest_id, ann), ann]


def test_a_card_joins_the_home_page(db, client, attach):
    attach("home_cards", lambda request: None)
    attach("home_cards", lambda request: format_html("<p>At {}</p>", request.path))
    page = client.get("/").text
    assert ("<p>At /</p>" in page, "None" in page) == (True, False)


async def test_the_referee_repeats_a_chore_even_after_it_fails(connect, monkeypatch):
    runs = asyncio.Queue()

    async def sweep():
        runs.put_nowait(None)
        raise ValueError

    monkeypatch.setattr("realtime.chores.LONGEST_BACK_OFF", timedelta())
    chore = Chore(sweep, timedelta(milliseconds=10))
    monkeypatch.setattr("games.services.referee.loop.chores", [chore])
    await connect(None, "/ws/lobby/")
    async with asyncio.timeout(10):
        assert [await runs.get(), await runs.get()] == [None, None]
