"""Stopping, restarting, and checking a deployment."""

import asyncio
import re
import shutil
import sys

import httpx
import pytest

from tests.server import ROOT, Server, free_port, manage, seat_players
from tests.site.live import open_socket
from tests.site.remote import Remote


@pytest.mark.slow
async def test_a_site_has_one_server_which_stops_cleanly(alone, database):
    ((code, sessions),) = seat_players(1, **alone)
    with Server(**alone) as server:
        health = httpx.get(f"{server.url}/healthz", trust_env=False).json()  # noqa: ASYNC210
        assert health == {"database": True, "channel_layer": True, "referee": True}
        second = manage("serve", "--port", free_port(), check=False, **alone)
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "already running" in second.stderr
        async with open_socket(server.url, code, sessions[0]) as socket:
            await socket.recv()
            assert await asyncio.to_thread(server.stop) == 0
            await socket.wait_closed()
        assert "Traceback" not in server.log


def test_one_setting_makes_the_deployment_check_clean(alone):
    arguments = ("check", "--deploy", "--fail-level", "WARNING")
    assert manage(*arguments, check=False, **alone).returncode == 1
    assert "(2 silenced)" in manage(*arguments, MATADOR_HTTPS_HOST="matador.test", **alone).stdout


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_service_that_is_down_stops_start_up_with_one_line(alone, name):
    scheme = "redis" if name == "REDIS_URL" else "postgres"
    url = f"{scheme}://user:hunter2@127.0.0.1:{free_port()}/1"
    result = manage("serve", "--port", free_port(), check=False, **alone, **{name: url})
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert name in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.slow
def test_in_a_rolling_restart_each_release_serves_the_others_static_files(cluster, tmp_path):
    release = tmp_path / "next"
    shutil.copytree(ROOT, release, ignore=shutil.ignore_patterns(".*", "data", "node_modules"))
    with (release / "static/css/site.css").open("a") as style:
        style.write(".next-release { top: 0 }")
    with (
        Server(**cluster) as old,
        Server(cwd=release, **cluster) as new,
        Remote(old.url) as at_old,
        Remote(new.url) as at_new,
    ):
        for shown_by, asked_of in [(at_old, at_new), (at_new, at_old)]:
            style = re.search(r'href="(/static/css/site[^"]+)"', shown_by.http.get("/").text)[1]
            answer = asked_of.http.get(style)
            assert answer.status_code == 200
            assert (".next-release" in answer.text) == (shown_by is at_new)
        for missing in ("css/site.000000000000.css", "%2e%2e/secret_key", "css", "x" * 300):
            assert at_old.http.get(f"/static/{missing}").status_code == 404


@pytest.mark.slow
def test_static_files_are_collected_again_only_if_any_is_missing(alone, database):
    folder = alone["MATADOR_DATA_DIR"] / "static"
    with Server(**alone) as server:
        collected_at = (folder / "staticfiles.json").stat().st_mtime_ns
        server.stop()
        server.start()
        assert (folder / "staticfiles.json").stat().st_mtime_ns == collected_at
        server.stop()
        shutil.rmtree(folder / "css")
        server.start()
        assert list(folder.glob("css/site.*.css"))


@pytest.mark.slow
def test_sigterm_ends_the_server_even_if_a_thread_waits_for_ever(alone, database):
    program = (
        "import threading; from matador_site.cli import main;"
        " threading.Thread(target=threading.Event().wait).start(); main()"
    )
    with Server([sys.executable, "-c", program, "serve", "--port", "{port}"], **alone) as server:
        assert server.stop() == 0
