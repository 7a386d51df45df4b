"""The ways to start the site, each as a real process."""

import re
import socket
import subprocess
import sys

import httpx
import pytest

from tests.server import ROOT, Server, manage, plain_environment, wait_for
from tests.site.remote import Remote


@pytest.mark.slow
def test_a_restart_resumes_the_game_where_it_was(tmp_path):
    with Server(MATADOR_DATA_DIR=tmp_path, MATADOR_PACE=0) as server, Remote(server.url) as player:
        assert "createsuperuser" in wait_for(lambda: server.log)
        player.new_table(bots=1)
        for _ in range(3):
            player.move()
        before = player.wait_for_turn()
        server.kill()
        server.start()
        assert player.wait_for_turn() == before
        assert player.play_out() == "finished"
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_runserver_plays_bots_and_serves_static_files(tmp_path):
    manage("migrate", MATADOR_DATA_DIR=tmp_path)
    command = [sys.executable, "manage.py", "runserver", "--noreload", "{port}"]
    with (
        Server(command, MATADOR_DATA_DIR=tmp_path, MATADOR_PACE=0) as server,
        Remote(server.url) as player,
    ):
        player.new_table(bots=1, target=25)
        assert player.play_out() == "finished"
        assert player.http.get("/static/js/table.js").status_code == 200


@pytest.mark.parametrize(
    "variables",
    [
        {"MATADOR_PACE": "fast"},
        {"MATADOR_PACE": "nan"},
        {"DATABASE_URL": "mongo://x"},
        {"EMAIL_URL": "pigeon://"},
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(tmp_path, variables):
    result = manage("serve", check=False, MATADOR_DATA_DIR=tmp_path, **variables)
    assert result.returncode == 1
    assert re.fullmatch(
        rf"Matador cannot start: {next(iter(variables))} must be .*\n", result.stderr
    )


def test_a_busy_port_stops_start_up_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = manage(
            "serve", "--port", taken.getsockname()[1], check=False, MATADOR_DATA_DIR=tmp_path
        )
    assert result.returncode == 1
    assert re.fullmatch(r".*Cannot listen on .*\n", result.stderr)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_serves_the_site_from_any_directory(tmp_path, source):
    def run(*command):
        subprocess.run(command, check=True, env=plain_environment(), capture_output=True)

    run(sys.executable, "-m", "venv", tmp_path / "venv")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    run(tmp_path / "venv/bin/pip", "install", package)
    command = [tmp_path / "venv/bin/matador", "serve", "--port", "{port}"]
    home = {"HOME": tmp_path / "home", "XDG_DATA_HOME": tmp_path / "home"}
    with Server(command, cwd="/", MATADOR_PACE=0, **home) as server, Remote(server.url) as player:
        player.new_table(bots=1, target=25)
        assert player.play_out() == "finished"
        assert player.http.get("/admin/games/case/").status_code == 308
        style = re.search(r'href="(/static/css/site[^"]+)"', player.http.get("/").text)[1]
        assert httpx.get(server.url + style, trust_env=False).status_code == 200
    assert list((tmp_path / "home").rglob("matador.sqlite3"))
