"""The servers that are measured: this checkout, an earlier commit of it, and boardgame.io."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tests.backends import Postgres, Redis
from tests.server import ROOT, SeatedTable, Server, seat_players

CORES = sorted(os.sched_getaffinity(0))
RELEASED_COMMIT = "f110421"
"""The commit that a change in speed is measured against."""
OPEN_FILES = 16_384


def allow_open_files() -> None:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(OPEN_FILES, hard), hard))


def fill(server: Server, *call: object) -> Any:
    """Call a function of `fill.py`, with the server's own code and database."""
    # Without -P, this folder's api.py would hide the app of that name.
    command = [sys.executable, "-P", ROOT / "benchmarks" / "fill.py", json.dumps(call)]
    environment = server.environment | {"PYTHONPATH": str(server.cwd)}
    return json.loads(subprocess.check_output(command, env=environment))


@contextmanager
def on_core(index: int) -> Iterator[None]:
    """Pin this process, and any that it starts meanwhile, to one core. Linux only."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [CORES[index]])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


@contextmanager
def checkout_of(commit: str) -> Iterator[Path]:
    """Extract a commit into a temporary folder, to be run with this checkout's packages."""
    with tempfile.TemporaryDirectory(prefix="matador-commit-") as directory:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", directory], input=archive, check=True)
        yield Path(directory)


@contextmanager
def matador(
    tables: int, *, root: Path = ROOT, settings: dict[str, str] | None = None, **rules: object
) -> Iterator[tuple[Server, list[SeatedTable]]]:
    """A throwaway site, with players who are already logged in and seated."""
    with tempfile.TemporaryDirectory(prefix="matador-load-") as directory:
        variables = {"MATADOR_DATA_DIR": directory, "MATADOR_PACE": "0", **(settings or {})}
        seated = seat_players(tables, rules=rules, cwd=root, **variables)
        with Server(cwd=root, **variables) as server:
            yield server, seated
            # An earlier commit may hang when it is asked to stop. This checkout must not.
            if root != ROOT:
                server.kill()


class Cluster(NamedTuple):
    servers: list[Server]
    postgres: Postgres
    redis: Redis
    tables: list[SeatedTable]


@contextmanager
def cluster(tables: int, *, root: Path = ROOT, **rules: object) -> Iterator[Cluster]:
    """The same as `matador`, on two processes. PostgreSQL waits for the disk, as SQLite does."""
    with ExitStack() as stack:
        directory = stack.enter_context(tempfile.TemporaryDirectory(prefix="matador-load-"))
        postgres, redis = stack.enter_context(Postgres(fsync="on")), stack.enter_context(Redis())
        variables = {"MATADOR_DATA_DIR": directory, "MATADOR_PACE": "0"}
        variables |= {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        seated = seat_players(tables, rules=rules, cwd=root, **variables)
        servers = [stack.enter_context(Server(cwd=root, **variables)) for _ in range(2)]
        yield Cluster(servers, postgres, redis, seated)
        for server in servers:
            server.kill()


@contextmanager
def boardgame_io(*, flat_files: bool) -> Iterator[Server]:
    peer = ROOT / "benchmarks" / "peer"
    if not (peer / "node_modules").exists():
        install = ["npm", "install", "--silent", "--no-package-lock", "--ignore-scripts"]
        subprocess.run(install, cwd=peer, check=True)
    with tempfile.TemporaryDirectory(prefix="matador-peer-") as directory:
        command = ["node", peer / "server.js", "{port}", *[directory] * flat_files]
        with Server(command, NODE_ENV="production") as server:
            yield server
