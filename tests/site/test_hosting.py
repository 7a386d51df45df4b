"""Follows docs/hosting.md as far as is possible without systemd, and checks the pinned versions."""

import asyncio
import re
import resource
import shlex
import tomllib
from contextlib import AsyncExitStack

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from websockets.asyncio.client import connect

from tests.backends import program
from tests.server import ROOT, Server, seat_players
from tests.site.host import Host, steps
from tests.site.live import live_players, play_through
from tests.site.remote import Remote

SOCKETS = 1000


def pins(name):
    lines = (ROOT / name).read_text().splitlines()
    return [Requirement(line) for line in lines if not line.startswith("#")]


def versions(requirements):
    here = (pin for pin in requirements if pin.marker is None or pin.marker.evaluate())
    return {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in here}


def test_serving_has_the_tested_pins_within_the_ranges_and_no_tools():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    served = versions(pins("requirements-serve.txt"))
    assert served.items() <= versions(pins("requirements.txt")).items()
    ranges = (
        project["project"]["dependencies"] + project["project"]["optional-dependencies"]["cluster"]
    )
    for wanted in map(Requirement, ranges):
        assert served[wanted.name] in wanted.specifier
    assert not served.keys() & set(project["dependency-groups"]["dev"])


@pytest.fixture
def host(tmp_path):
    made = Host(tmp_path)
    made.run("nginx >/dev/null 2>&1")
    yield made
    made.run("nginx -s stop")


@pytest.mark.slow
async def test_a_site_is_installed_run_and_upgraded_as_the_manual_says(host):
    host.run(steps("On the internet"))
    unit = host.folder / "etc/systemd/system/matador.service"
    verify = [program("systemd-analyze"), "verify", "--recursive-errors=no", unit]
    assert host.run(shlex.join(map(str, verify))) == ""

    # A setting that only the file has, and that a shell would misread.
    database = host.folder / "var/lib/matador/a&b$c.sqlite3"
    with (host.folder / "etc/matador.env").open("a") as settings:
        settings.write(f'DATABASE_URL="sqlite:///{database}"\nMATADOR_PACE=0')
    command, variables = host.service()
    with Server(command, cwd="/", port=host.port, **variables):
        await check_the_site(host, variables)
        check_the_commands(host, database)

    host.run("/opt/matador/bin/pip install --no-deps 'cachetools<8'")
    (host.checkout / "templates/next.txt").touch()
    host.run(steps("Upgrading"))
    assert installed(host) == versions(pins("requirements-serve.txt"))
    assert list(host.folder.glob("opt/matador/**/templates/next.txt"))
    assert host.run("sudo matador --version").startswith("Matador ")
    host.run("/opt/matador/bin/matador check", HOME=host.folder / "home", XDG_DATA_HOME="")
    assert list(host.folder.glob("home/**/matador/secret_key"))

    # With the same packages in place, `scripts/serve` has none to add.
    (host.checkout / ".venv").symlink_to(host.folder / "opt/matador")
    host.run("scripts/serve --help")
    assert installed(host) == versions(pins("requirements-serve.txt"))


async def check_the_site(host, variables):
    with Remote(host.url, verify=host.trust) as player:
        player.sign_up("Ann").new_table(bots=1, target=25)
        assert player.play_out() == "finished"
        home = player.http.get("/")
        assert home.headers["strict-transport-security"] == "max-age=31536000"
        style = re.search(r'href="(/static/css/site[^"]+)"', home.text)[1]
        assert player.http.get(style).status_code == 200
        assert player.http.get("/admin/moderation/case/").status_code == 302
    async with httpx.AsyncClient(
        base_url=f"http://localhost:{host.http_port}", trust_env=False
    ) as http:
        assert (await http.get("/")).headers["location"] == "https://localhost/"
        assert (await http.get("/.well-known/acme-challenge/token")).text == "proof\n"

    options = {"ssl": host.trust, "origin": host.url}
    players = live_players(
        [host.url], seat_players(1, rules={"target": 25}, **variables), **options
    )
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * SOCKETS), most))
    async with AsyncExitStack() as tabs:
        lobby = f"{host.url.replace('http', 'ws', 1)}/ws/lobby/"
        for _ in range(SOCKETS):
            tab = await connect(lobby, proxy=None, **options)
            tabs.callback(tab.transport.abort)
        await play_through(players, seconds=120)
        await asyncio.wait_for(await tab.ping(), 30)
    assert [player.status for player in players] == ["finished"] * 2
    assert "worker_connections" not in (host.folder / "var/log/nginx/error.log").read_text()


def check_the_commands(host, database):
    """Check that each command uses the service's database, whatever the caller's environment."""
    elsewhere = {"MATADOR_DATA_DIR": host.folder / "other", "REDIS_URL": "wrong"}
    made = host.run(
        f"{steps('Commands').strip()} --noinput --username Sue --email s@example.com", **elsewhere
    )
    assert f"Using {database}." in made
    assert f"Backed up {database}." in host.run("sudo matador backup", **elsewhere)
    assert len(list(database.parent.glob("backup-*.sqlite3"))) == 1
    refused = host.run("! sudo matador restore /var/lib/matador/backup-*.sqlite3", **elsewhere)
    assert f"A server is already running on {database}." in refused


def installed(host):
    frozen = host.run("/opt/matador/bin/pip freeze --exclude matador")
    return versions(map(Requirement, re.findall(r"^\S+==\S+$", frozen, re.MULTILINE)))
