import asyncio
import json
import subprocess
import sys
import threading
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async as off_loop
from asgiref.testing import ApplicationCommunicator
from channels.layers import get_channel_layer

from api import waiting
from games.services import followers
from matador_site.asgi import application
from tests.api.program import Program
from tests.database import put_migrated_database
from tests.play import started, step
from tests.server import ROOT, Server, plain_environment
from tests.site.remote import Remote


async def ask(table, after, *headers):
    scope = {
        "type": "http",
        "method": "GET",
        "path": f"/api/v1/tables/{table.code}",
        "query_string": b"after=%d" % after,
        "headers": [(b"host", b"localhost"), *headers],
        "client": ("127.0.0.1", 1),
    }
    client = ApplicationCommunicator(application, scope)
    await client.send_input({"type": "http.request"})
    return client


async def answer(client):
    await client.receive_output(20)
    return json.loads((await client.receive_output(20))["body"])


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
        author.sign_up("Deep")
        fields = {"name": "Bot", "csrfmiddlewaretoken": author.http.cookies["csrftoken"]}
        page = author.http.post("/accounts/tokens/", data=fields).text
        token = "mat_" + page.split("mat_")[1].split('"')[0]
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
