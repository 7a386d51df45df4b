"""PostgreSQL and Redis on loopback ports. Run as a module, it exits with 1 if either is missing."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import redis

from tests.server import Processes, free_port, wait_for


def program(name):
    folders = [
        os.environ["PATH"],
        "/usr/sbin",
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
    ]
    return shutil.which(name, path=os.pathsep.join(folders))


class Backend(Processes):
    def __init__(self):
        self.port = free_port()
        self.directory = Path(tempfile.mkdtemp(prefix="matador-backend-"))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.directory)


class Postgres(Backend):
    def __init__(self, fsync="off"):
        super().__init__()
        self._fsync = fsync
        self.url = f"postgres://matador@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.directory, self._user)
        self._run("initdb", "--username=matador", "--auth=trust", "--encoding=UTF8", "--no-sync")

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.directory} -c fsync={self._fsync}"
        self._run(
            "pg_ctl", "start", "--wait", "--log", self.directory / "log", "--options", options
        )

    def stop(self):
        """Stop without a clean shutdown, as in a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def processes(self):
        pid = (self.directory / "data/postmaster.pid").read_text().split()[0]
        return [main := psutil.Process(int(pid)), *main.children()]

    def dump(self, path):
        subprocess.run([program("pg_dump"), "--file", path, self.url], check=True)

    def load(self, path, database="postgres"):
        """Run an SQL file in a database, which is created unless it is the default."""
        if database != "postgres":
            subprocess.run(
                [program("createdb"), "--maintenance-db", self.url, database], check=True
            )
        url = self.url.removesuffix("postgres") + database
        options = ["--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1", "--file", path]
        subprocess.run([program("psql"), *options, url], check=True, stdout=subprocess.DEVNULL)

    def _run(self, name, *arguments):
        command = [program(name), "--pgdata", self.directory / "data", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd="/", stdout=subprocess.DEVNULL)


class Redis(Backend):
    def __init__(self):
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(
            [program("redis-server"), *options], cwd=self.directory, stdout=subprocess.DEVNULL
        )
        wait_for(self._answers)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def processes(self):
        return [psutil.Process(self._process.pid)]

    def _answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False


if __name__ == "__main__":
    needed = (
        "initdb",
        "createdb",
        "pg_dump",
        "psql",
        "redis-server",
        "nginx",
        "curl",
        "systemd-analyze",
    )
    sys.exit(not all(map(program, needed)))
