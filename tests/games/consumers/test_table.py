import asyncio
import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async as off_loop
from django.contrib.sessions.models import Session
from django.db import OperationalError

from accounts.models import User
from accounts.people.blocking import set_block
from games.consumers import sweeps
from games.rules import DRAW, Game, read_record, round_secret
from games.services.play import commits
from games.services.play.chat import say
from games.services.play.forfeits import resign
from notifications.kinds import Kind
from notifications.services import notify
from realtime.chores import Chore, chores
from tests.games.rules.games import SEATINGS
from tests.play import choosing, fresh, greedy_move, play_until, started, to_act
from tests.tab import offered_moves


@pytest.mark.parametrize(
    "options",
    [
        {"players": 3, "pool": "ffa"},
        {"players": 4, "draw": "until_playable", "crosswise": True},
        {"players": 4, "teams": True, "pool": "teams"},
        {"players": 2, "free_draw": True, "target": 50},
    ],
    ids=["three", "four", "teams", "free-draw"],
)
async def test_a_whole_game_is_played_over_sockets(connect, ann, ben, cat, dev, options):
    players = (ann, ben, cat, dev)[: options["players"]]
    table = await off_loop(started)(*players, **options)
    tabs = [await connect(player, table) for player in players]

    await asyncio.gather(*(tab.play_out() for tab in tabs))

    record = await off_loop(tabs[0].client.get)(f"/t/{table.code}/record.json")
    game = read_record(record.content).replay()
    assert game.winner == record.json()["result"]["winner"] is not None
    for number, tab in enumerate(tabs):
        assert ("You won!" in tab.frames[-1]) == (game.rules.side_of(number) == game.winner)
        assert all(frame.count("data-version") == 1 for frame in tab.frames)


async def test_bots_play_their_seats(connect, guest):
    tab = await connect(guest, await off_loop(started)(guest, "casual", "casual", target=50))
    await tab.play_out()
    assert tab.status == "finished"


def tiles_in(html):
    """Every tile that some HTML draws, names or offers, outside the list of unseen tiles."""
    html = re.sub(r'<div id="tracker".*?</div>|class="sum">[^<]*|title="[^"]*"', "", html)
    pairs = re.findall(r"#[hv](\d)(\d)", html) + re.findall(r'tile[-="]+(\d)(\d)', html)
    words = html.replace("blank", "0")
    pairs += re.findall(r"\b[LR]?([0-6])(?:-| and )([0-6])\b", words)
    pairs += [(half, half) for half in re.findall(r"double (\d)", words)]
    return {tuple(sorted(map(int, pair))) for pair in pairs}


@pytest.mark.parametrize(("players", "teams"), SEATINGS)
async def test_no_frame_of_a_whole_game_holds_a_hidden_tile_or_a_secret(
    connect, ann, ben, cat, dev, moderator, players, teams
):
    people = (ann, ben, cat, dev)[:players]
    table = await off_loop(started)(*people, teams=teams)
    viewers = [*enumerate(people), (None, None), (None, moderator)]
    tabs = [(seat, await connect(user, table)) for seat, user in viewers]
    await asyncio.gather(*(tab.play_out() for _, tab in tabs))

    final = (await off_loop(fresh)(table)).transcript
    rounds, secrets = {}, [table.last_secret]
    for number, recorded in enumerate(final.record(game_is_over=True).rounds, start=1):
        secrets.append(round_secret(bytes.fromhex(table.last_secret), number).hex())
        dealt = replace(final, text="".join(final.text.splitlines(True)[: number - 1]) + "\n")
        game = Game(table.rules, (dealt.game.round,))
        rounds[f"{number}.0"] = game.round
        for count, move in enumerate(recorded.moves, start=1):
            game = game.after(move)
            rounds[f"{number}.{count}"] = game.round

    for seat, tab in tabs:
        assert len(tab.frames) > 50
        for frame in tab.frames:
            round_ = rounds[re.search(r'data-position="(.*?)"', frame)[1]]
            open_hands = (
                round_.hands if round_.ended else () if seat is None else [round_.hands[seat]]
            )
            known = {*round_.train.tiles, *(tile for hand in open_hands for tile in hand)}
            assert tiles_in(frame) <= known
            assert not any(secret in frame for secret in secrets)
        assert len(tiles_in("".join(tab.frames))) == 28


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ('{"move": "pass", "version": 2}', "opens with any tile"),
        ('{"move": "2-3", "version": 1}', "already moved on"),
        ('{"move": "<b>", "version": 2}', "&#x27;&lt;b&gt;&#x27; is not a move"),
        ('{"move": ["2-3"], "version": 2}', "could not be read"),
        ('{"move": "2-3"}', "could not be read"),
        ("[1]", "could not be read"),
        ("{", "could not be read"),
    ],
)
async def test_a_refused_move_gets_the_reason_and_the_table(connect, ann, ben, message, reason):
    table = await off_loop(started)(ann, ben)
    tab = await connect((await off_loop(to_act)(table)).player, table)
    await tab.socket.send_to(message)
    frame = await tab.read_until("toast")
    assert reason in frame
    assert len(offered_moves(frame)) == 7
    assert tab.version == table.version == (await off_loop(fresh)(table)).version


async def test_the_same_draw_from_two_tabs_draws_one_tile(connect, ann, ben):
    table = await off_loop(started)(ann, ben, free_draw=True, draw="until_playable")
    table = await off_loop(play_until)(table, lambda table: DRAW in table.game.round.legal_moves)
    tabs = [await connect((await off_loop(to_act)(table)).player, table) for _ in range(2)]
    await asyncio.gather(*(tab.send(move="draw", version=table.version) for tab in tabs))
    refusals = [asyncio.ensure_future(tab.read_until("already moved on")) for tab in tabs]
    _, waiting = await asyncio.wait(refusals, return_when=asyncio.FIRST_COMPLETED)
    for task in waiting:
        task.cancel()
    boneyard = (await off_loop(fresh)(table)).game.round.boneyard
    assert len(boneyard) == len(table.game.round.boneyard) - 1


async def test_a_failed_write_tells_the_player_and_is_not_shown_as_played(
    connect, ann, ben, monkeypatch
):
    def fail(*args, **kwargs):
        raise OperationalError("disk full")

    table = await off_loop(started)(ann, ben)
    tab = await connect((await off_loop(to_act)(table)).player, table)
    monkeypatch.setattr(commits, "_store_move", fail)
    await tab.socket.send_to(json.dumps({"move": greedy_move(table), "version": table.version}))
    assert "could not be saved" in await tab.read()
    assert tab.version == table.version


async def test_the_others_see_who_is_offline(connect, ann, ben):
    table = await off_loop(started)(ann, ben)
    tab = await connect(ann, table)
    assert "Offline" in tab.frames[-1]
    other = await connect(ben, table)
    assert "Offline" not in await tab.read_until('id="seats"')
    await other.close()
    assert "Offline" in await tab.read_until('id="seats"')


async def test_chat_arrives_live(connect, ann, ben):
    table = await off_loop(started)(ann, ben)
    tab = await connect(ben, table)
    await off_loop(say)(code=table.code, player_id=ann.pk, text="1 < 2")
    assert "<bdi>1 &lt; 2</bdi>" in await tab.read()


async def test_a_line_is_sent_alone_and_not_to_whoever_blocks_its_author(connect, ann, ben, cat):
    table = await off_loop(started)(ann, ben)
    await off_loop(set_block)(blocker=cat, other=ann, blocked=True)
    await off_loop(say)(code=table.code, player_id=ben.pk, text="First")
    tabs = [await connect(user, table) for user in (None, cat)]
    await off_loop(say)(code=table.code, player_id=ann.pk, text="Second")
    frames = [await tab.read_until('id="said"') for tab in tabs]
    assert [re.findall("<bdi>(.*?)<", frame) for frame in frames] == [["Second"], []]


async def test_a_page_that_says_it_lacks_a_line_gets_the_whole_chat(connect, ann, ben):
    table = await off_loop(started)(ann, ben)
    tab = await connect(ben, table)
    await off_loop(say)(code=table.code, player_id=ann.pk, text="Lost")
    await tab.read_until('id="said"')
    await tab.send(ping=tab.version, chat=0)
    frame = await tab.read_until('id="chat"')
    assert "Lost" in frame
    assert 'data-said="1"' in frame


@pytest.mark.parametrize("change", ["password", "session", "deactivation"])
async def test_a_socket_finds_out_by_itself_that_its_log_in_has_ended(connect, ann, ben, change):
    table = await off_loop(started)(ann, ben)
    ended, other = await connect(ann, table), await connect(ben, table)
    if change == "session":
        await Session.objects.filter(pk=ended.client.cookies["sessionid"].value).adelete()
    else:
        fields = {"password": "another"} if change == "password" else {"is_active": False}
        await User.objects.filter(pk=ann.pk).aupdate(**fields)
    assert Chore(sweeps.sweep_logins, timedelta(seconds=20)) in chores
    await sweeps.sweep_logins()
    while (output := await ended.socket.receive_output(5))["type"] == "websocket.send":
        pass
    assert output == {"type": "websocket.close", "code": 4001}
    await other.send(move="?")
    await other.read_until("toast")


async def test_a_spectators_socket_gets_no_chat_after_the_game(connect, ann, ben, cat):
    table = await off_loop(started)(ann, ben)
    player, stayed = await connect(ben, table), await connect(cat, table)
    await off_loop(resign)(code=table.code, player_id=ben.pk)
    await off_loop(say)(code=table.code, player_id=ann.pk, text="Between us")
    await player.read_until("Between us")
    await stayed.send(move="?")
    await stayed.read_until("toast")
    assert "Between us" not in "".join(stayed.frames + (await connect(None, table)).frames)


async def test_logging_out_closes_a_socket_that_is_already_open(connect, ann, ben):
    tab = await connect(ann, await off_loop(started)(ann, ben))
    await off_loop(tab.client.post)("/accounts/logout/")
    assert (await tab.socket.receive_output(5))["type"] == "websocket.close"


@pytest.mark.parametrize(
    "options",
    [
        {"origin": "http://other.example"},
        {"origin": "http://localhost:81"},
        {"origin": "null"},
        {"origin": "http://other.example", "host": "other.example"},
    ],
)
async def test_a_socket_from_another_origin_is_refused(connect, ann, ben, options):
    assert await connect(ann, await off_loop(started)(ann, ben), **options) is None


@pytest.mark.parametrize("path", ["/ws/t/abcdefghijkm/", "/ws/t/x/", "/ws/nothing/"])
async def test_a_socket_to_no_table_is_refused(connect, ann, path):
    assert await connect(ann, path) is None


async def test_a_frame_that_brings_the_header_has_the_version_and_the_moves_too(connect, ann, ben):
    table = await off_loop(lambda: play_until(started(ann, ben), choosing(ann)))()
    tab = await connect(ann, table)
    await off_loop(notify)(ann.pk, Kind.DECLINED, "/", about=ben)
    frame = await tab.read_until('id="counts"')
    assert f'data-version="{table.version}"' in frame
    assert offered_moves(frame) == offered_moves(tab.frames[0]) != []
