"""Chromium against the real server, which shares the tests' database."""

import os
import sys
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.player import Player
from tests.server import Server, get

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    # Playwright's sync API keeps an event loop in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        # A name that is not localhost makes pages insecure, as they are on a home network.
        yield chromium.launch(playwright, "--host-resolver-rules=MAP lan.test 127.0.0.1")
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture
def pace():
    return 0


@pytest.fixture(scope="package")
def server(django_db_setup):
    with Server(
        [sys.executable, "-m", "tests.browser.shared_site", "{port}"],
        MATADOR_TEST_SERVER=1,
        DJANGO_SETTINGS_MODULE="tests.settings",
        MATADOR_DATA_DIR=settings.DATA_DIR,
        DATABASE_URL=f"sqlite:///{connection.settings_dict['NAME']}",
        MATADOR_COLLECT_STATIC=1,
        MATADOR_ALLOWED_HOSTS="lan.test",
    ) as server:
        yield server


@pytest.fixture
def site(server, transactional_db, pace, request):
    """The server, made ready for this test. A test may stop it and start it again."""
    server.environment["MATADOR_PACE"], logged = str(pace), len(server.log)
    if server.process.poll() is not None:
        server.start()
    query = urlencode({"seed": f"{request.node.nodeid} on the server", "pace": pace})
    get(f"{server.url}/test/begin?{query}").raise_for_status()
    yield server
    if server.process.poll() is None:
        get(f"{server.url}/test/end").raise_for_status()
    assert "Traceback" not in server.log[logged:], server.log[logged:]


@pytest.fixture
def visit(browser, site, client_of):
    """A function that opens a new browser, as a user or a visitor. Console errors fail the test."""
    players = []

    def open_browser(user=None, path="/", **options):
        player = Player(browser, options.pop("url", site.url), **options)
        players.append(player)
        if user is not None:
            session = client_of(user).cookies["sessionid"].value
            player.context.add_cookies([{"name": "sessionid", "value": session, "url": player.url}])
        player.page.goto(path if isinstance(path, str) else path.get_absolute_url())
        return player

    yield open_browser
    complaints = [complaint for player in players for complaint in player.complaints]
    for player in players:
        player.context.close()
    assert complaints == []
