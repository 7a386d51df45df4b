"""Limits on sizes, connections and queues that the real server enforces."""

import asyncio
import json
import resource
import select
import socket
import sys
from collections import Counter
from types import SimpleNamespace

import httpx
import pytest
from websockets.frames import Frame, Opcode

from matador_site.server.lanes import ROOM_FOR_POLLS, Lanes
from tests.database import put_migrated_database
from tests.server import Server, seat_players, wait_for
from tests.site.live import open_socket
from tests.site.remote import Remote


def flooding_server(**variables):
    command = [sys.executable, "-m", "tests.site.flood", "{port}"]
    return Server(command, DJANGO_SETTINGS_MODULE="tests.settings", **variables)


@pytest.mark.slow
async def test_an_oversized_message_closes_only_its_own_socket(alone, database):
    ((code, sessions),) = seat_players(1, **alone)
    with Server(**alone) as server:
        async with (
            open_socket(server.url, code, sessions[0]) as large,
            open_socket(server.url, code, sessions[1]) as other,
        ):
            await large.send("x" * 20_000)
            await asyncio.wait_for(large.wait_closed(), 10)
            await other.send("x" * 5000)
            while "short JSON object" not in await asyncio.wait_for(other.recv(), 10):
                pass


@pytest.mark.slow
async def test_a_client_that_never_reads_is_cut_off():
    """This runs our server class with an application that floods, to fill the kernel's buffers."""
    with flooding_server() as server:
        async with open_socket(server.url, "any", "", max_queue=1):
            assert "cut off" in await asyncio.to_thread(wait_for, lambda: server.log)


@pytest.mark.slow
@pytest.mark.parametrize("closer", ["server", "browser"])
async def test_an_answer_to_a_socket_that_is_closing_is_dropped_without_an_error(closer):
    ask = Frame(Opcode.TEXT, b"close" if closer == "server" else b"answer")
    frames = [ask] if closer == "server" else [ask, Frame(Opcode.CLOSE, b"")]
    with flooding_server() as server:
        async with open_socket(server.url, "late", "") as line:
            line.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))
            assert [message async for message in line] == []
        wait_for(lambda: "\n" in server.log)
        assert server.log == "carried on\n"


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A server with no proxy in front of it, started under the usual limit on open files."""
    serve = f"ulimit -Sn 1024; exec {sys.executable} manage.py serve --port {{port}}"
    data = tmp_path_factory.mktemp("data")
    put_migrated_database(data)
    with Server(["sh", "-c", serve], MATADOR_DATA_DIR=data) as server:
        yield server


def answer_to(server, *pieces):
    with socket.create_connection(("127.0.0.1", server.port), timeout=40) as line:
        for piece in pieces:
            line.sendall(piece)
        return line.recv(1000).decode()


@pytest.mark.parametrize(
    ("path", "limit"), [(b"/check/", "2048"), (b"/analysis/", "2048"), (b"/accounts/login/", "256")]
)
def test_a_large_body_is_refused_before_it_has_all_come(bare, path, limit):
    head = b"POST %s HTTP/1.1\r\nHost: localhost\r\n" % path
    chunks = [b"10000\r\n" + b"\n" * 0x10000 + b"\r\n"] * 33
    for answer in (
        answer_to(bare, head + b"Content-Length: 100000000\r\n\r\n"),
        answer_to(bare, head + b"Transfer-Encoding: chunked\r\n\r\n", *chunks),
    ):
        assert answer.startswith("HTTP/1.1 413")
        assert f"The limit here is {limit} KB." in answer
    assert "Traceback" not in bare.log


def test_a_refusal_at_the_door_is_in_the_readers_language_and_the_apis_shape(bare):
    rest = b" HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000000\r\n%s\r\n\r\n"
    page = answer_to(bare, b"POST /check/" + rest % b"Cookie: django_language=es")
    assert "El límite aquí es de 2048 KB." in page
    answer = answer_to(bare, b"POST /api/v1/tables" + rest % b"Accept-Language: es")
    error = json.loads(answer.partition("\r\n\r\n")[2])
    assert (error["code"], "256 KB" in error["message"]) == ("too_large", True)


@pytest.mark.slow
def test_a_stream_waits_for_its_reader_and_one_that_is_not_read_is_cut_off():
    with flooding_server() as server:
        assert len(httpx.get(f"{server.url}/stream").content) == 4096 * 16384
        with socket.create_connection(("127.0.0.1", server.port)) as line:
            line.sendall(b"GET /stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
            wait_for(lambda: len(server.log.splitlines()) == 2)
            assert server.log.splitlines() == ["all queued", "cut off"]


def test_the_limit_on_open_files_is_raised(bare):
    soft, hard = resource.prlimit(bare.process.pid, resource.RLIMIT_NOFILE)
    assert soft == min(hard, 65_536)


def test_a_failed_accept_is_logged(bare):
    limits = resource.prlimit(bare.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(bare.process.pid, resource.RLIMIT_NOFILE, (3, limits[1]))
    with socket.create_connection(("127.0.0.1", bare.port)):
        wait_for(lambda: "Could not accept a connection" in bare.log)
    resource.prlimit(bare.process.pid, resource.RLIMIT_NOFILE, limits)
    wait_for(bare.answers)


@pytest.mark.slow
def test_a_request_that_drips_is_timed_out():
    with (
        flooding_server(ARRIVAL_SECONDS=3) as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=1) as line,
    ):
        line.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")
        while not select.select([line], [], [], 1)[0]:
            line.sendall(b"a")
        assert line.recv(1000).startswith(b"HTTP/1.1 408")


async def test_a_rush_of_pages_is_queued_then_refused_and_holds_up_no_player():
    running, answers, finish = [], [], asyncio.Event()

    async def django(scope, receive, send):
        running.append(scope["path"])
        await finish.wait()

    async def send(message):
        answers.append(message)

    def load(path, method="GET", **headers):
        sent = [(name.replace("_", "-").encode(), value) for name, value in headers.items()]
        scope = {"path": path, "method": method, "headers": sent}
        return asyncio.create_task(pages(scope, None, send))

    pages = Lanes(django)
    loads = [load("/t/code/") for _ in range(203)]
    loads += [load("/t/mine/hint/", "POST", cookie=b"sessionid=any")]
    loads += [load("/analysis/", hx_request=b"true") for _ in range(50)]
    loads += [load("/accounts/login/", "POST") for _ in range(4)]
    loads += [load("/api/v1/players/Ann/games") for _ in range(5)]
    loads += [load("/t/mine/", cookie=b"sessionid=any"), load("/healthz")]
    loads += [load("/api/v1/tables/code", authorization=b"Bearer any")]
    await asyncio.sleep(0)
    assert Counter(running) == {
        "/t/code/": 2,
        "/t/mine/hint/": 1,
        "/analysis/": 1,
        "/accounts/login/": 3,
        "/api/v1/players/Ann/games": 4,
        "/t/mine/": 1,
        "/healthz": 1,
        "/api/v1/tables/code": 1,
    }
    refusal, body = answers
    assert (refusal["status"], dict(refusal["headers"])[b"retry-after"]) == (503, b"5")
    assert (b"refresh", b"5") in refusal["headers"]
    assert b"try again in 5 seconds" in body["body"]
    finish.set()
    await asyncio.gather(*loads)
    assert len(running) == len(loads) - 1


async def test_a_crowd_of_polls_is_turned_away_before_it_can_delay_a_move():
    served, finish = [], asyncio.Event()

    async def django(scope, receive, send):
        await finish.wait()
        served.append(scope["method"])

    async def send(message):
        pass

    pages, headers = Lanes(django), [(b"cookie", b"sessionid=any"), (b"hx-request", b"true")]
    scopes = [{"path": "/t/code/", "method": "GET", "headers": headers}] * 500
    scopes.append({"path": "/t/code/move/", "method": "POST", "headers": headers})
    loads = asyncio.gather(*(pages(scope, None, send) for scope in scopes))
    await asyncio.sleep(0)
    finish.set()
    await loads
    assert served == ["GET"] * ROOM_FOR_POLLS + ["POST"]


async def test_a_request_that_has_queued_too_long_is_refused_unrun(monkeypatch):
    now, statuses = [0], []

    async def django(scope, receive, send):
        await asyncio.sleep(0)
        now[0] += 5
        statuses.append(200)

    async def send(message):
        statuses.append(message.get("status"))

    monkeypatch.setattr("matador_site.server.lanes.time", SimpleNamespace(monotonic=lambda: now[0]))
    pages, scope = Lanes(django), {"path": "/", "method": "GET", "headers": []}
    await asyncio.gather(*(pages(scope, None, send) for _ in range(5)))
    assert (statuses.count(200), statuses.count(503)) == (2, 3)


def test_a_database_that_cannot_be_written_is_unhealthy_and_play_says_so(alone, database):
    with Server(**alone) as server, Remote(server.url) as player:
        player.http.get("/tables/new/")
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        health = player.http.get("/healthz")
        token = {"X-CSRFToken": player.http.cookies["csrftoken"]}
        play = player.http.post("/tables/practice/", headers=token)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        assert (health.status_code, health.json()["database"]) == (503, False)
        assert (play.status_code, "cannot reach its saved data" in play.text) == (503, True)
        wait_for(lambda: player.http.get("/healthz").is_success)
