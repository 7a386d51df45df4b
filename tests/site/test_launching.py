"""The ways to start the site, each as a real process."""

import re
import socket
import sys
import tomllib

import pytest

from matador_site import environment
from tests.server import ROOT, Server, manage, wait_for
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


@pytest.mark.slow
def test_runserver_plays_bots_and_serves_static_files(alone, database):
    command = [sys.executable, "manage.py", "runserver", "--noreload", "{port}"]
    with (
        Server(command, **alone) as server,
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
        {"DATABASE_URL": "sqlite://"},
        {"DATABASE_URL": "postgres://user@127.0.0.1"},
        {"DATABASE_URL": "postgres://user@127.0.0.1/name?conn_max_age=60"},
        {"EMAIL_URL": "pigeon://"},
        {"EMAIL_URL": "smtp+tls://"},
        {"EMAIL_URL": "smtps://user:password@127.0.0.1:465"},
        {"MATADOR_FROM_EMAIL": "", "EMAIL_URL": "smtp://127.0.0.1"},
        {"MATADOR_FROM_EMAIL": "matador@localhost", "EMAIL_URL": "smtp://127.0.0.1"},
        {"MATADOR_ERROR_EMAIL": "host@example.com"},
        {"MATADOR_FSYNC": "maybe"},
    ],
)
@pytest.mark.slow
def test_a_bad_setting_stops_start_up_with_one_line(tmp_path, variables):
    result = manage("serve", check=False, MATADOR_DATA_DIR=tmp_path, **variables)
    assert result.returncode == 1
    assert re.fullmatch(
        rf"Matador cannot start: {next(iter(variables))} must be .*\n", result.stderr
    )


@pytest.mark.parametrize(
    "url", ["smtp+ssl://127.0.0.1:465", "smtps://127.0.0.1:587", "consolemail://"]
)
def test_the_mail_addresses_that_work_are_still_taken(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    assert environment.mail()["EMAIL_BACKEND"].endswith("EmailBackend")


def test_a_busy_port_stops_start_up_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = manage(
            "serve", "--port", taken.getsockname()[1], check=False, MATADOR_DATA_DIR=tmp_path
        )
    assert result.returncode == 1
    assert re.fullmatch(r".*Cannot listen on .*\n", result.stderr)


def test_the_version_is_matadors_own_and_asking_makes_no_site(alone):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert manage("--version", **alone).stdout == f"Matador {version}\n"
    assert not alone["MATADOR_DATA_DIR"].exists()


@pytest.mark.slow
def test_a_new_site_finds_its_own_puzzles(alone, database):
    with Server(**alone, MATADOR_PUZZLE_STOCK="") as server, Remote(server.url) as visitor:
        wait_for(lambda: visitor.http.get("/puzzles/daily/").is_redirect)
        page = visitor.http.get("/puzzles/next/", follow_redirects=True)
        assert 'data-status="playing"' in page.text
