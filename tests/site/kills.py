"""A site that is broken over and over under live games, slow games, an event and the mail queue."""

import asyncio
import json
import logging
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, contextmanager, suppress
from itertools import cycle
from random import Random
from unittest.mock import patch

import httpx
import psutil

from tests.notifications.stand_ins import MailServer, certified
from tests.server import ROOT, Server, manage, plain_environment, wait_for
from tests.site.live import LivePlayer, check_games, live_players

MOST_STEPS = 10
"""The most moves and deals that the games make between two kills."""
TOKEN = "k" * 32
PAUSE_SECONDS, RESTART_SECONDS = 20, 2
"""A pause is longer than the games' clocks."""
THINKING_SECONDS, REQUEST_SECONDS = 0.4, 8


class Respawning(Server):
    def __init__(self, **variables):
        super().__init__([sys.executable, "-m", "tests.site.respawn", "{port}"], **variables)

    def processes(self):
        return wait_for(psutil.Process(self.process.pid).children)

    def kill_server(self):
        (server,) = self.processes()
        server.kill()
        wait_for(lambda: not server.is_running())

    def stop(self):
        servers = psutil.Process(self.process.pid).children() if self.process.poll() is None else []
        self.kill()
        for server in servers:
            server.kill()
        psutil.wait_procs(servers, timeout=1)


class Crowd:
    """Everyone who uses the site, and all that they have been shown."""

    def __init__(self, urls, http, site):
        self.urls, self._http, self._addresses = urls, http, site["addresses"]
        self._next_url = cycle(urls)
        self._event, self._entrants = site["event"]
        self.players = {kind: live_players(urls, site[kind]) for kind in ("live", "slow")}
        self.players["event"] = []
        self.stages, self.promised_mail = [], []

    @property
    def everyone(self):
        return [player for players in self.players.values() for player in players]

    @property
    def steps(self):
        return sum(player.version for player in self.everyone) // 2

    @property
    def under_way(self):
        kinds = self.players.items()
        return [kind for kind, players in kinds if any(p.status == "playing" for p in players)]

    async def ask(self, method, path, session="", **fields):
        """Make a request, retrying on each server in turn until one can answer."""
        headers = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        while True:
            with suppress(httpx.TransportError):
                url = next(self._next_url) + path
                answer = await self._http.request(method, url, headers=headers, data=fields)
                if answer.status_code != 503:
                    return answer
            await asyncio.sleep(0.1)

    async def ask_for_mail(self):
        address = self._addresses.pop()
        answer = await self.ask("POST", "/accounts/password/reset/", email=address)
        assert answer.status_code == 302, answer.text
        self.promised_mail.append(address)

    async def follow_the_event(self, tasks):
        seated = set()
        while len(self.stages) < len(self._entrants) - 1 or not _has_results(self.stages[-1]):
            stages = (await self.ask("GET", f"/e/{self._event}/event.json")).json()["stages"]
            _check_stages_hold(self.stages, stages)
            self.stages = stages
            for match in stages[-1]:
                if match["table"] and match["table"] not in seated:
                    seated.add(match["table"])
                    tasks.create_task(self._play_match(match["table"], match["sides"]))
            await asyncio.sleep(0.3)

    async def _play_match(self, code, names):
        sessions = [self._entrants[name] for name in names]
        # A confirmation may fail to be saved. A page then sends it again.
        while 'data-status="waiting"' in (await self.ask("GET", f"/t/{code}/")).text:
            for session in sessions:
                answer = await self.ask("POST", f"/t/{code}/sit/", session)
                assert answer.status_code == 302, answer.text
        players = live_players(self.urls, [(code, sessions)])
        self.players["event"] += players
        await asyncio.gather(*(player.play_out() for player in players))


def _has_results(stage):
    return all(match["points"] for match in stage)


def _check_stages_hold(shown, now):
    assert len(now) >= len(shown), "A pairing was lost."
    for shown_stage, stage in zip(shown, now, strict=False):
        for was, match in zip(shown_stage, stage, strict=True):
            assert all(match[key] == value for key, value in was.items() if value is not None)


async def kill_over_and_over(folder, *, kills, seed):
    """Kill a busy site on SQLite `kills` times. Check that it lost nothing, and return counts."""
    with _site_with_mail(folder, addresses=kills) as (site, variables, mail):
        with Respawning(**variables) as server:
            faults = [("kills", server.kill_server)] * kills
            counts = await _survive([server], site, faults, mail, Random(seed))
            assert " ERROR " not in server.log, server.log
        manage("check_ratings", **variables)
    with closing(sqlite3.connect(folder / "data/matador.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return counts


async def break_each_part(folder, postgres, redis, *, seed):
    """The same on two processes. Each part is killed and restarted, and is paused."""
    services = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    with _site_with_mail(folder, addresses=6, **services) as (site, variables, mail):
        with Respawning(**variables) as one, Respawning(**variables) as other:
            rng = Random(seed)
            faults = [
                ("kills of a process", lambda: rng.choice([one, other]).kill_server()),
                ("pauses of a process", lambda: _pause(rng.choice([one, other]))),
                ("kills of Redis", lambda: _restart(redis)),
                ("pauses of Redis", lambda: _pause(redis)),
                ("kills of PostgreSQL", lambda: _restart(postgres)),
                ("pauses of PostgreSQL", lambda: _pause(postgres)),
            ]
            rng.shuffle(faults)
            # The players think, or the games would be over before most of the faults.
            with patch.object(LivePlayer, "thinking_seconds", THINKING_SECONDS):
                counts = await _survive([one, other], site, faults, mail, rng)
        manage("check_ratings", **variables)
    return counts


def _pause(part):
    with part.paused():
        time.sleep(PAUSE_SECONDS)


def _restart(service):
    service.stop()
    time.sleep(RESTART_SECONDS)
    service.start()


@contextmanager
def _site_with_mail(folder, *, addresses, **services):
    # The mail server would log each connection that a kill cuts.
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    folder.mkdir(exist_ok=True)
    context, authority = certified(folder)
    with MailServer(context) as mail:
        variables = services | {
            "MATADOR_DATA_DIR": folder / "data",
            "MATADOR_PACE": 0,
            "EMAIL_URL": mail.url,
            "MATADOR_FROM_EMAIL": "site@matador.test",
            "SSL_CERT_FILE": authority,
        }
        command = [sys.executable, "-m", "tests.site.busy_site", str(addresses)]
        site = subprocess.check_output(command, env=plain_environment(**variables), cwd=ROOT)
        yield json.loads(site), variables, mail


async def _survive(servers, site, faults, mail, rng):
    """Play everything out through `faults`, each a name and an action. Check that none is lost."""

    def resets():
        return Counter(message["To"] for message in mail.received if "Reset" in message["Subject"])

    async with httpx.AsyncClient(trust_env=False, timeout=REQUEST_SECONDS) as http:
        crowd = Crowd([server.url for server in servers], http, site)
        counts = await _play(crowd, faults, rng)
    wait_for(lambda: resets().keys() == set(crowd.promised_mail))
    _check_play(servers[0].url, crowd)
    stand_ins = "print(Table.objects.filter(moves__contains='!').count())"
    assert manage("shell", "-v0", "-c", stand_ins, **servers[0].environment).stdout == "0\n", (
        "A turn was lost."
    )
    # A fault may repeat the one mail in flight, and make one request be sent again.
    repeated = resets().total() - len(crowd.promised_mail)
    assert repeated <= 2 * len(faults)
    return counts + Counter(
        {
            "games": len(crowd.everyone) // 2,
            "moves and deals": crowd.steps,
            "mails promised": len(crowd.promised_mail),
            "mails that came again": repeated,
        }
    )


async def _play(crowd, faults, rng):
    counts = Counter()
    async with asyncio.timeout(900), asyncio.TaskGroup() as tasks:
        for player in crowd.everyone:
            tasks.create_task(player.play_out())
        tasks.create_task(crowd.follow_the_event(tasks))
        for name, cause in faults:
            # The answer to this request also shows that the site is back.
            await crowd.ask_for_mail()
            goal = crowd.steps + rng.randint(0, MOST_STEPS)
            while crowd.steps < goal and crowd.under_way:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
            counts.update([name, *(f"faults during {kind} games" for kind in crowd.under_way)])
            await asyncio.to_thread(cause)
        LivePlayer.thinking_seconds = 0
    return counts


def _check_play(url, crowd):
    games = {}
    for kind, players in crowd.players.items():
        games |= check_games(url, players, is_slow=kind == "slow")
    for match in (match for stage in crowd.stages for match in stage):
        assert match["points"] == list(games[match["table"]].scores)
