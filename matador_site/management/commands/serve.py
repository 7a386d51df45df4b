"""`manage.py serve [--host H] [--port N]`"""

import shlex
import socket
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django import db
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from filelock import FileLock

from accounts.models import User
from games.presenters import is_loopback
from matador_site.backups import taking
from matador_site.environment import IS_INSTALLED, env
from matador_site.server import static_files
from matador_site.server.daphne import Server
from matador_site.server.network import reachable_hosts
from matador_site.server.preparing import prepare_database
from matador_site.sqlite import claim_database
from realtime.chores import add_chore

HIGHEST_PORT = 65535


class Command(BaseCommand):
    help = "Run the site: back up, migrate, collect static files, start Daphne and the referee."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network.")
        parser.add_argument("--port", default=8000, type=_port)

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        _check_can_listen(host, port)
        _check_services()
        claim_database()
        _prepare()
        add_chore(taking.back_up_daily, every=taking.DAILY_CHECK_INTERVAL)
        if connection.vendor == "postgresql":
            settings.PROCESS_NAME = f"{socket.gethostname()} {host}:{port}"
        hosts = reachable_hosts(host)
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *hosts]
        settings.NETWORK_HOST = "" if is_loopback(hosts[0]) else hosts[0]
        greeting = [f"Matador is at http://{name}:{port}/" for name in hosts]
        if settings.HTTPS_HOST:
            greeting = [
                f"Matador is at https://{settings.HTTPS_HOST}/, behind a proxy to {host}:{port}."
            ]
        else:
            settings.SITE_URL = f"http://{hosts[0]}:{port}"
        greeting.append(f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.")
        if not User.objects.filter(is_superuser=True, is_active=True).exists():
            greeting.append(f"To make an administrator, run: {_own_command()} createsuperuser")

        def ready() -> None:
            self.stdout.write("\n".join(greeting))
            self.stdout.flush()

        # Imported late, because it indexes the static files that were only just collected.
        from matador_site.asgi import application  # noqa: PLC0415

        Server(application, host=host, port=port, ready=ready).run()


def _prepare() -> None:
    """Migrate and collect static files. Processes that start together take turns."""
    try:
        with FileLock(settings.DATA_DIR / "starting.lock"):
            prepare_database()
            if settings.COLLECT_STATIC:
                static_files.collect()
    except OSError as error:
        raise CommandError(f"Cannot write to {settings.DATA_DIR}: {error.strerror}.") from error


def _check_services() -> None:
    """Check that PostgreSQL and Redis answer. Connect directly: the pool only reports a timeout."""
    if connection.vendor == "postgresql":
        try:
            with connection.wrap_database_errors:
                connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
        except db.Error as error:
            raise CommandError(
                f"Cannot reach DATABASE_URL: {str(error).splitlines()[0]}"
            ) from error
    if settings.REDIS_URL:
        from redis import RedisError  # noqa: PLC0415

        from realtime.redis_client import open_connections  # noqa: PLC0415

        try:
            open_connections()
        except RedisError as error:
            raise CommandError(f"Cannot reach REDIS_URL: {error}") from error


def _port(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= HIGHEST_PORT:
        raise ArgumentTypeError(f"must be a number from 1 to {HIGHEST_PORT}")
    return int(text)


def _check_can_listen(host: str, port: int) -> None:
    """Check that the port is free. Daphne would only log a failure, and then exit normally."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from error


def _own_command() -> str:
    """The shell command that runs Matador's other commands on the same data directory."""
    command = "matador" if IS_INSTALLED else shlex.join([sys.executable, sys.argv[0]])
    if env.str("MATADOR_DATA_DIR", default=""):
        return f"MATADOR_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {command}"
    return command
