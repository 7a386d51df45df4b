import asyncio
import json
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async as off_loop
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer

from api import waiting
from games.services import followers, play_move
from matador_site.asgi import application
from tests.api.program import Program
from tests.database import put_migrated_database
from tests.play import started, step
from tests.server import ROOT, Server, plain_environment
from tests.site.remote import Remote


async def ask(table, after, *headers):
    return await request(f"/api/v1/tables/{table.code}", b"after=%d" % after, *headers)


async def request(path, query, *headers):
    scope = {
        "type": "http",
        "method": "GET",
        "path": path,
        "query_string": query,
        "headers": [(b"host", b"localhost"), *headers],
        "client": ("127.0.0.1", 1),
    }
    client = ApplicationCommunicator(application, scope)
    await client.send_input({"type": "http.request"})
    return client


async def answer(client):
    await client.receive_output(20)
    return json.loads((await client.receive_output(20))["body"])


def token_of(author):
    fields = {"name": "Bot", "csrfmiddlewaretoken": author.http.cookies["csrftoken"]}
    return (
        "mat_"
        + author.http.post("/accounts/tokens/", data=fields).text.split("mat_")[1].split('"')[0]
    )


async def listeners(count):
    while sum(map(len, get_channel_layer()._groups.values())) != count:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def test_a_wait_ends_even_if_the_event_is_lost(connect, ann, ben, monkeypatch):
    table = await off_loop(started)(ann, ben)
    client = await ask(table, table.version)
    while not followers:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    monkeypatch.setattr("realtime.outbox.send", lambda group, event: None)
    await off_loop(step)(table)
    assert (await answer(client))["version"] > table.version


async def test_waiting_holds_no_thread_and_ends_with_the_next_version(connect, ann, ben):
    table = await off_loop(started)(ann, ben)
    assert (await answer(await ask(table, table.version - 1)))["version"] == table.version
    threads = threading.active_count()
    leaver, *clients = [await ask(table, table.version) for _ in range(30)]
    await asyncio.wait_for(listeners(30), 20)
    assert await clients[0].receive_nothing()
    assert threading.active_count() <= threads + 2
    await leaver.send_input({"type": "http.disconnect"})
    await asyncio.wait_for(listeners(29), 20)
    await off_loop(step)(table)
    for client in clients:
        assert (await answer(client))["version"] > table.version
    await asyncio.wait_for(listeners(0), 20)


async def test_the_answer_to_a_wait_is_the_callers_own_view(connect, ann, ben, cat):
    table = await off_loop(started)(ann, ben)
    programs = [await off_loop(Program)(user) for user in (ann, ben, cat, None)]
    clients = [
        await ask(
            table, table.version, *((b"authorization", v.encode()) for v in p.headers.values())
        )
        for p in programs
    ]
    await asyncio.wait_for(listeners(4), 20)
    assert await clients[-1].receive_nothing()
    await off_loop(step)(table)
    for program, client in zip(programs, clients, strict=True):
        assert await answer(client) == (await off_loop(program.get)(f"tables/{table.code}")).json()


async def test_a_wait_runs_out_and_a_bad_token_does_not_wait(connect, ann, ben, monkeypatch):
    table = await off_loop(started)(ann, ben)
    refused = await ask(table, table.version, (b"authorization", b"Bearer mat_old"))
    assert (await answer(refused))["code"] == "bad_token"
    monkeypatch.setattr(waiting, "LONGEST_WAIT", timedelta(0))
    assert (await answer(await ask(table, table.version)))["version"] == table.version


@pytest.mark.slow
def test_the_example_bot_plays_a_game_and_the_docs_curl_lines_work(tmp_path):
    put_migrated_database(tmp_path)
    with Server(MATADOR_DATA_DIR=tmp_path) as server, Remote(server.url) as author:
        token = token_of(author.sign_up("Deep"))
        environment = plain_environment(MATADOR_TOKEN=token, SITE=server.url, no_proxy="127.0.0.1")

        def run(*command):
            return subprocess.check_output(
                command, env=environment, cwd=ROOT, text=True, timeout=120
            )

        lines = (ROOT / "docs/api.md").read_text().split("```")[1].splitlines()[1:]
        answers = [json.loads(run("sh", "-c", line)) for line in lines]
        assert [len(lines), answers[1]["bot"], len(answers[2]["hand"]) > 5] == [3, True, True]
        assert f"{server.url}/t/" in run(sys.executable, "-S", "-I", "examples/bot.py", server.url)
        board = author.http.get("/api/v1/leaderboards/engines").json()
        assert [(row["name"], row["games"]) for row in board["players"]] == [("Deep", 1)]
        # The curl lines left a game unfinished, as a stopped bot would. The example finished it.
        left = author.http.get(f"/api/v1/tables/{answers[2]['code']}").json()
        assert left["status"] == "finished"
        assert token not in server.log
        assert "Traceback" not in server.log


async def ask_pending(program):
    headers = [(b"authorization", value.encode()) for value in program.headers.values()]
    return await request("/api/v1/me/pending", b"", *headers)


async def bots_waiting(count):
    await asyncio.wait_for(listeners(count), 20)


async def test_a_bot_waits_on_one_address_for_a_challenge_and_sees_its_terms(connect, deep, blue):
    client = await ask_pending(deep)
    await bots_waiting(1)
    assert await client.receive_nothing()
    terms = {"book": "traditional", "round_limit": 2, "clock": 60}
    code = (await off_loop(blue.post)("players/Deep/challenge", **terms)).json()["code"]
    pending = await answer(client)
    (challenge,) = pending["challenges"]
    assert (challenge["code"], challenge["host"], pending["turns"]) == (code, "Blue", [])
    assert {"reserve": 2, "round_limit": 2}.items() <= challenge["rules"].items()
    assert (challenge["clock"], challenge["pool"]) == (60, None)
    assert (await answer(await ask_pending(deep))) == pending
    await bots_waiting(0)
    assert not followers


@pytest.mark.parametrize("is_event_lost", [False, True])
async def test_a_bot_waits_on_one_address_for_its_turn_at_any_table(
    connect, deep, ann, ben, monkeypatch, is_event_lost
):
    def waiting_for(person):
        """A table where the person is to lead, and the bot will then have a choice."""
        for seed in range(99):
            table = started(person, deep.user, seed=seed)
            dealt = table.game.round
            if dealt.turn == 0 and len(dealt.after(dealt.legal_moves[0]).legal_moves) > 1:
                return table
            table.delete()
        raise AssertionError("No deal suits.")

    _quiet, table = [await off_loop(waiting_for)(person) for person in (ann, ben)]
    client = await ask_pending(deep)
    while len(followers) < 2:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert await client.receive_nothing()
    if is_event_lost:
        monkeypatch.setattr("realtime.outbox.send", lambda group, event: None)
    lead = str(table.game.round.legal_moves[0])
    await off_loop(play_move)(code=table.code, player_id=ben.pk, move=lead, version=table.version)
    (turn,) = (await answer(client))["turns"]
    assert turn == (await off_loop(deep.get)(f"tables/{table.code}")).json()
    assert (turn["seat"], turn["history"][0]["move"], bool(turn["legal_moves"])) == (1, lead, True)


async def test_a_challenge_from_someone_whom_a_bot_blocks_does_not_end_its_wait(
    connect, deep, blue
):
    await off_loop(deep.user.blocks.create)(blocked=blue.user)
    client = await ask_pending(deep)
    await bots_waiting(1)
    assert (await off_loop(blue.post)("players/Deep/challenge")).status_code == 200
    assert await client.receive_nothing(0.5)
    await client.send_input({"type": "http.disconnect"})
    await bots_waiting(0)
    assert (await off_loop(deep.get)("me/pending")).json() == {"challenges": [], "turns": []}


async def test_only_a_bot_account_may_wait_for_all_its_tables(connect, ann):
    for user, code in ((ann, "not_a_bot"), (None, "bad_token")):
        client = await ask_pending(await off_loop(Program)(user))
        assert (await answer(client))["code"] == code


@pytest.mark.slow
def test_two_example_bots_that_stay_online_find_each_other_and_play_games_at_once(tmp_path):
    put_migrated_database(tmp_path)
    with Server(MATADOR_DATA_DIR=tmp_path) as server, ExitStack() as stack:
        clients = {}
        for name in ("Deep", "Blue"):
            author = stack.enter_context(Remote(server.url))
            token = token_of(author.sign_up(name))
            author.http.headers["Authorization"], clients[name] = f"Bearer {token}", author.http
            command = [sys.executable, "examples/bot.py", server.url, "--stay"]
            environment = plain_environment(MATADOR_TOKEN=token, no_proxy="127.0.0.1")
            bot = stack.enter_context(subprocess.Popen(command, env=environment, cwd=ROOT))
            stack.callback(bot.terminate)
        for client in clients.values():
            while not client.get("/api/v1/bots").json():
                assert bot.poll() is None
                time.sleep(0.1)
        views = [
            clients[one].post(f"/api/v1/players/{other}/challenge", json={"clock": 15}).json()
            for one, other in (("Deep", "Blue"), ("Blue", "Deep"))
        ]
        for view in views:
            while view["status"] in {"waiting", "playing"}:
                path = f"/api/v1/tables/{view['code']}?after={view['version']}"
                view = clients["Deep"].get(path).json()  # noqa: PLW2901
            record = clients["Deep"].get(f"/t/{view['code']}/record.json").json()
            assert (view["status"], len(record["rounds"]) >= 3) == ("finished", True)
            assert not any(seat["forfeited"] for seat in view["seats"])
        assert "Traceback" not in server.log
