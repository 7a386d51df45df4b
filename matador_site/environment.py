"""What the settings take from outside: variables, the data directory and the secret key."""

import re
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from email.utils import parseaddr
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

T = TypeVar("T")

PACKAGE_DIR = Path(__file__).resolve().parent
IS_INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSET_DIR = PACKAGE_DIR if IS_INSTALLED else PACKAGE_DIR.parent
MAX_PACE = 100
TLS_MAIL_PORT = 465
"""The port that expects TLS from the first byte. django-environ reads `smtps://` as STARTTLS."""
SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "matador_site.postgresql"

env = environ.Env()


def _read(name: str, parse: Callable[[str], T], *, default: T, expected: str) -> T:
    text = env.str(name, default="").strip()
    if not text:
        return default
    try:
        return parse(text)
    except (ValueError, KeyError, ImproperlyConfigured) as error:
        # The message leaves the value out, since some variables hold passwords.
        raise ImproperlyConfigured(f"{name} must be {expected}.") from error


def flag(name: str, *, default: bool = False) -> bool:
    words = dict.fromkeys(("1", "true", "yes", "on"), True)
    words |= dict.fromkeys(("0", "false", "no", "off"), False)
    return _read(name, lambda text: words[text.lower()], default=default, expected="true or false")


def count(name: str, *, default: int) -> int:
    def parse(text: str) -> int:
        if (value := int(text)) < 0:
            raise ValueError(text)
        return value

    return _read(name, parse, default=default, expected="a whole number, 0 or more")


def pace() -> float:
    def parse(text: str) -> float:
        if not 0 <= (value := float(text)) <= MAX_PACE:
            raise ValueError(text)
        return value

    return _read("MATADOR_PACE", parse, default=1.0, expected=f"a number from 0 to {MAX_PACE}")


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings; none if the site sends no mail."""

    def parse(url: str) -> dict[str, Any]:
        config = dict(env.email_url_config(url))
        is_tls_at_once = config.get("EMAIL_USE_SSL")
        if urlsplit(url).scheme.startswith("smtp") and (
            not config["EMAIL_HOST"]
            or (is_tls_at_once and config.get("EMAIL_USE_TLS"))
            or (config["EMAIL_PORT"] == TLS_MAIL_PORT and not is_tls_at_once)
        ):
            raise ValueError(url)
        return config

    expected = "a URL such as smtp+tls://user:password@host:587, or smtp+ssl:// for port 465"
    return _read("EMAIL_URL", parse, default={}, expected=expected)


def sender(*, is_needed: bool) -> str:
    if not is_needed:
        return "matador@localhost"
    expected = "an address that your mail server may send from, such as matador@example.org"
    text = _read("MATADOR_FROM_EMAIL", _address, default="", expected=expected)
    if not text or parseaddr(text)[1].lower().endswith("@localhost"):
        raise ImproperlyConfigured(f"MATADOR_FROM_EMAIL must be {expected}.")
    return text


def error_address(*, can_send: bool) -> str:
    address = _read("MATADOR_ERROR_EMAIL", _address, default="", expected="one email address")
    if address and not can_send:
        raise ImproperlyConfigured("MATADOR_ERROR_EMAIL must be set together with EMAIL_URL.")
    return address


def _address(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1]) or text.count("@") > 1:
        raise ValueError(text)
    return text


def https_host() -> str:
    def parse(text: str) -> str:
        if not re.fullmatch(r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?", text.lower()):
            raise ValueError(text)
        return text.lower()

    expected = "a host name alone, such as matador.example.org"
    return _read("MATADOR_HTTPS_HOST", parse, default="", expected=expected)


def redis_url() -> str:
    def parse(url: str) -> str:
        parts = urlsplit(url)
        if parts.scheme not in {"redis", "rediss", "unix"} or parts.port == 0:
            raise ValueError(url)
        return url

    url = _read("REDIS_URL", parse, default="", expected="a URL such as redis://host:6379/0")
    if url:
        _need_cluster_extra("REDIS_URL", "redis")
    return url


def _need_cluster_extra(name: str, module: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(f'{name} needs the package\'s "cluster" extra to be installed.')


def database(directory: Path) -> dict[str, Any]:
    """SQLite in the data directory, unless DATABASE_URL names another database."""

    def parse(url: str) -> dict[str, Any]:
        if urlsplit(url).scheme not in {"postgres", "postgresql", "sqlite"}:
            raise ValueError(url)
        config = dict(env.db_url_config(url))
        is_named = config.get("NAME") or "service" in config.get("OPTIONS", {})
        if not is_named or config.get("NAME") == ":memory:":
            raise ValueError(url)
        return config

    default: dict[str, Any] = {"ENGINE": SQLITE, "NAME": directory / "matador.sqlite3"}
    expected = "a URL such as postgres://user:password@host:5432/name, or sqlite:////path/to/file"
    config = _read("DATABASE_URL", parse, default=default, expected=expected)
    if config["ENGINE"] != SQLITE:
        _need_cluster_extra("DATABASE_URL", "psycopg_pool")
        if config.get("CONN_MAX_AGE", 0) != 0:
            raise ImproperlyConfigured("DATABASE_URL must be without conn_max_age: it has a pool.")
        # Use a pool, because per-thread persistent connections pile up under ASGI.
        options = {"pool": {"min_size": 2, "max_size": 10, "timeout": 5}, "connect_timeout": 5}
        return config | {"ENGINE": POSTGRESQL, "OPTIONS": options | config.get("OPTIONS", {})}
    synchronous = "FULL" if flag("MATADOR_FSYNC", default=True) else "NORMAL"
    return config | {
        # matador_site/sqlite.py closes each request's connection, and runs the checkpoints.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads first fails rather than wait its turn.
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0;"
            f" PRAGMA synchronous={synchronous}",
        },
    }


def data_dir() -> Path:
    default = platformdirs.user_data_path("matador") if IS_INSTALLED else ASSET_DIR / "data"
    path = Path(env.str("MATADOR_DATA_DIR", default="") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"MATADOR_DATA_DIR {path}: {error.strerror}.") from error
    return path


def kept_secret(path: Path, *, size: int) -> str:
    """Read the key in `path`. If there is none, write `size` random bytes to a private file."""
    try:
        if not path.exists():
            # Write a draft and hard-link it, so that processes starting together agree on one key.
            with (
                tempfile.NamedTemporaryFile("w", dir=path.parent) as draft,
                suppress(FileExistsError),
            ):
                draft.write(secrets.token_urlsafe(size))
                draft.flush()
                path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"The secret key {path}: {error.strerror}.") from error
