"""The real server on a throwaway site, with players who are already logged in and seated."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

ROOT = Path(__file__).resolve().parent.parent
START_SECONDS = 90


class Running(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 2**20)


class SeatedTable(NamedTuple):
    code: str
    sessions: list[str]


@contextmanager
def running(command: Sequence[object], environment: dict[str, str]) -> Iterator[Running]:
    """The command's "PORT" is replaced by a free one."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    words = [str(port if word == "PORT" else word) for word in command]
    with subprocess.Popen(words, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{words} did not start.")
                time.sleep(0.1)
            yield Running(port, psutil.Process(process.pid))
        finally:
            process.terminate()


@contextmanager
def matador(
    tables: int, *, services: dict[str, str] | None = None, **rules: object
) -> Iterator[tuple[Running, list[SeatedTable]]]:
    with tempfile.TemporaryDirectory(prefix="matador-load-") as directory:
        environment = os.environ | {"DATABASE_URL": "", "REDIS_URL": "", **(services or {})}
        environment |= {"MATADOR_DATA_DIR": directory, "MATADOR_PACE": "0"}
        seating = [sys.executable, "-m", "benchmarks.seat_players", str(tables), json.dumps(rules)]
        seated = json.loads(subprocess.check_output(seating, env=environment, cwd=ROOT))
        with running(
            [sys.executable, ROOT / "manage.py", "serve", "--port", "PORT"], environment
        ) as server:
            yield server, [SeatedTable(*table) for table in seated]


@contextmanager
def boardgame_io(*, flat_files: bool) -> Iterator[Running]:
    peer = ROOT / "benchmarks" / "peer"
    if not (peer / "node_modules").exists():
        install = ["npm", "install", "--silent", "--no-package-lock", "--ignore-scripts"]
        subprocess.run(install, cwd=peer, check=True)
    with tempfile.TemporaryDirectory(prefix="matador-peer-") as directory:
        command = ["node", peer / "server.js", "PORT", *[directory] * flat_files]
        with running(command, os.environ | {"NODE_ENV": "production"}) as server:
            yield server


def _listens(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
