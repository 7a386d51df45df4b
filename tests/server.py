"""The real server, as a process of its own on loopback. The benchmarks start theirs with it too."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 60

_processes = Counter()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, seconds=START_SECONDS):
    """Poll until `condition()` is truthy, and return it. Use it to wait for other processes."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.05)
    return result


def get(url):
    """GET a plain HTTP URL. It skips loading certificates, which is far slower than the request."""
    return httpx.get(url, trust_env=False, verify=False)


def plain_environment(**variables):
    """This process's environment without its Matador settings, plus `variables` and a seed."""
    ours = ("MATADOR_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    # The search for puzzles would take a core from the next test, or from what is being measured.
    variables = {"MATADOR_PUZZLE_STOCK": 0} | variables
    return kept | _seeding() | {name: str(value) for name, value in variables.items()}


def _seeding():
    """Variables that seed a new process from the test's name and how many it has started."""
    if (test := os.environ.get("PYTEST_CURRENT_TEST")) is None:
        return {}
    _processes[test] += 1
    return {"PYTHONPATH": str(ROOT / "tests" / "seeded"), "TEST_SEED": f"{test} {_processes[test]}"}


def manage(*arguments, check=True, stdin=None, cwd=ROOT, **variables):
    return subprocess.run(
        [sys.executable, cwd / "manage.py", *map(str, arguments)],
        env=plain_environment(**variables),
        input=stdin,
        capture_output=True,
        text=True,
        check=check,
        timeout=300,
    )


class SeatedTable(NamedTuple):
    code: str
    sessions: list[str]


def seat_players(tables, *, rules=None, cwd=ROOT, **variables):
    """Start `tables` duels between new players, rated if the rules allow it."""
    arguments = ["benchmarks.seat_players", str(tables), json.dumps(rules or {})]
    seated = subprocess.check_output(
        [sys.executable, "-m", *arguments], env=plain_environment(**variables), cwd=cwd
    )
    return [SeatedTable(*table) for table in json.loads(seated)]


class Processes:
    """A part of a site. A subclass lists the part's `processes`."""

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in self.processes())

    @contextmanager
    def paused(self):
        """Stop the part with SIGSTOP, so that its connections stay open and it answers nothing."""
        self.processes()[0].suspend()
        try:
            self._to_each(psutil.Process.suspend)
            yield
        finally:
            self._to_each(psutil.Process.resume)

    def _to_each(self, action):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                action(process)


class Server(Processes):
    def __init__(self, command=None, *, cwd=ROOT, port=None, **variables):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = command or [sys.executable, cwd / "manage.py", "serve", "--port", "{port}"]
        self._command = [str(word).replace("{port}", str(self.port)) for word in command]
        self.cwd = cwd
        self.environment = plain_environment(**variables)
        self._log = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        self._log.close()

    @property
    def log(self):
        # Open the file anew: a seek on the server's own handle would move where it writes next.
        return Path(self._log.name).read_text()

    def processes(self):
        return [psutil.Process(self.process.pid)]

    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    def start(self):
        # A server that starts again must not draw the same table codes.
        environment = self.environment | _seeding()
        self.process = subprocess.Popen(
            self._command, cwd=self.cwd, env=environment, stdout=self._log, stderr=self._log
        )
        try:
            wait_for(self.answers)
        except BaseException:
            self.kill()
            raise
        return self

    def answers(self):
        assert self.process.poll() is None, self.log
        with suppress(httpx.TransportError):
            return get(f"{self.url}/healthz").status_code < 500
        return False

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(timeout=20)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()
