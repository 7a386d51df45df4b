"""A server killed over and over under live games, slow games, an event and the mail queue."""

import asyncio
import json
import logging
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, suppress
from random import Random

import httpx
import psutil

from tests.notifications.stand_ins import MailServer, certified
from tests.server import ROOT, Server, manage, plain_environment, wait_for
from tests.site.live import LivePlayer, check_games, live_players

MOST_STEPS = 10
"""The most moves and deals that the games make between two kills."""
SEATING_STEPS = {"live": 3, "slow": 2, "event": 3}
TOKEN = "k" * 32


class Respawning(Server):
    def __init__(self, **variables):
        super().__init__([sys.executable, "-m", "tests.site.respawn", "{port}"], **variables)

    def kill_server(self):
        (server,) = psutil.Process(self.process.pid).children()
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

    def __init__(self, url, http, site):
        self._url, self._http, self._addresses = url, http, site["addresses"]
        self._event, self._entrants = site["event"]
        self.players = {kind: live_players([url], site[kind]) for kind in ("live", "slow")}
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
        """Make a request, retrying until the server answers."""
        headers = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
        while True:
            with suppress(httpx.TransportError):
                return await self._http.request(method, path, headers=headers, data=fields)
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
        for session in sessions:
            assert (await self.ask("POST", f"/t/{code}/sit/", session)).status_code == 302
        players = [LivePlayer([self._url], code, session, session) for session in sessions]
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
    """Kill a busy site `kills` times, check that it lost nothing, and return statistics."""
    # The mail server would log each connection that a kill cuts.
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)
    context, authority = certified(folder)
    with MailServer(context) as mail:
        variables = {
            "MATADOR_DATA_DIR": folder / "data",
            "MATADOR_PACE": 0,
            "EMAIL_URL": mail.url,
            "MATADOR_FROM_EMAIL": "site@matador.test",
            "SSL_CERT_FILE": authority,
        }
        site = _busy_site(kills, variables)
        with Respawning(**variables) as server:
            async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=30) as http:
                crowd = Crowd(server.url, http, site)
                counts = await _play(server, crowd, kills, Random(seed))
            wait_for(
                lambda: not _ask_database(folder, "SELECT * FROM realtime_job WHERE kind = 'mail'")
            )
            _check_play(server.url, crowd)
            assert " ERROR " not in server.log, server.log
    manage("check_ratings", **variables)
    assert _ask_database(folder, "PRAGMA integrity_check") == [("ok",)]
    resets = Counter(message["To"] for message in mail.received if "Reset" in message["Subject"])
    assert resets.keys() == set(crowd.promised_mail), "A mail was lost."
    # A kill may repeat the one mail in flight, and make one request be sent again.
    assert resets.total() - len(resets) <= 2 * kills
    return counts + Counter(
        {
            "games": len(crowd.everyone) // 2,
            "moves and deals": crowd.steps,
            "mails promised": len(resets),
            "mails that came again": resets.total() - len(resets),
        }
    )


async def _play(server, crowd, kills, rng):
    counts = Counter()
    async with asyncio.timeout(600), asyncio.TaskGroup() as tasks:
        for player in crowd.everyone:
            tasks.create_task(player.play_out())
        tasks.create_task(crowd.follow_the_event(tasks))
        for _ in range(kills):
            # The answer to this request also shows that the new server is up.
            await crowd.ask_for_mail()
            goal = crowd.steps + rng.randint(0, MOST_STEPS)
            while crowd.steps < goal and crowd.under_way:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
            counts.update(["kills", *(f"kills during {kind} games" for kind in crowd.under_way)])
            await asyncio.to_thread(server.kill_server)
    return counts


def _check_play(url, crowd):
    games = {}
    for kind, seating in SEATING_STEPS.items():
        games |= check_games(url, crowd.players[kind], seating=seating)
    for match in (match for stage in crowd.stages for match in stage):
        assert match["points"] == list(games[match["table"]].scores)


def _busy_site(addresses, variables):
    command = [sys.executable, "-m", "tests.site.busy_site", str(addresses)]
    return json.loads(
        subprocess.check_output(command, env=plain_environment(**variables), cwd=ROOT)
    )


def _ask_database(folder, statement):
    with closing(sqlite3.connect(folder / "data/matador.sqlite3")) as database:
        return database.execute(statement).fetchall()
