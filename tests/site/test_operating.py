"""Backups, stopping, HTTPS and the shipped configuration."""

import asyncio
import configparser
import shlex
import ssl
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.backends import program
from tests.server import ROOT, Server, free_port, manage, seat_players, wait_for
from tests.site.live import live_players, open_socket, play_through
from tests.site.remote import Remote


@pytest.mark.slow
def test_a_backup_of_a_running_site_can_be_restored(alone, tmp_path):
    backup = tmp_path / "copy.sqlite3"
    with Server(**alone) as server, Remote(server.url) as player:
        player.new_table(bots=1, target=50)
        player.move()
        backed_up = player.wait_for_turn()
        manage("backup", backup, **alone)
        assert "File exists" in manage("backup", backup, check=False, **alone).stderr
        assert "already running" in manage("restore", backup, check=False, **alone).stderr
        player.move()
        server.kill()
        assert "Cannot restore" in manage("restore", __file__, check=False, **alone).stderr
        manage("restore", backup, **alone)
        server.start()
        assert player.wait_for_turn() == backed_up
    assert backup.stat().st_mode & 0o077 == 0


async def test_a_site_has_one_server_which_stops_cleanly(alone):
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
    assert "(0 silenced)" in manage(*arguments, MATADOR_HTTPS_HOST="matador.test", **alone).stdout


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_service_that_is_down_stops_start_up_with_one_line(alone, name):
    scheme = "redis" if name == "REDIS_URL" else "postgres"
    url = f"{scheme}://user:hunter2@127.0.0.1:{free_port()}/1"
    result = manage("serve", "--port", free_port(), check=False, **alone, **{name: url})
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert name in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.slow
async def test_a_game_is_played_through_the_shipped_unit_and_nginx_configuration(alone, tmp_path):
    """Only the paths, the ports and the host name differ from what is shipped."""
    unit = configparser.ConfigParser(interpolation=None)
    unit.read(ROOT / "deploy/matador.service")
    variables = dict(pair.split("=") for pair in shlex.split(unit["Service"]["Environment"]))
    assert variables.keys() == {"MATADOR_DATA_DIR", "MATADOR_HTTPS_HOST"}
    variables |= alone | {"MATADOR_HTTPS_HOST": "localhost"}
    arguments = shlex.split(unit["Service"]["ExecStart"].replace("8000", "{port}"))[1:]
    tables = seat_players(1, **variables)
    with (
        Server([sys.executable, "manage.py", *arguments], **variables) as server,
        nginx(tmp_path, server.port) as (url, trust),
        Remote(url, verify=trust) as player,
    ):
        player.sign_up("Ann").new_table(bots=1, target=25)
        assert player.play_out() == "finished"
        assert "max-age" in player.http.get("/").headers["strict-transport-security"]
        players = live_players([url], tables, ssl=trust, origin=url)
        await play_through(players, seconds=120)
        assert [player.status for player in players] == ["finished"] * 2


@contextmanager
def nginx(folder, upstream):
    port, certificate = free_port(), folder / "fullchain.pem"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    )
    files = ["-out", certificate, "-keyout", folder / "privkey.pem"]
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for shipped, here in {
        "/etc/letsencrypt/live/matador.example.org": folder,
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen [::]": "# ",
    }.items():
        site = site.replace(shipped, str(here))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f" http {{ access_log off; {paths} {site} }}"
    )
    command = [program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            wait_for((folder / "pid").exists, seconds=10)
            yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=certificate)
        finally:
            process.terminate()
