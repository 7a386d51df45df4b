"""The connections to Redis that a process's threads share, and the time limit on every call."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from redis import BlockingConnectionPool, Redis, RedisError

from realtime.outage import redis_outage

T = TypeVar("T")

CONNECTIONS = 4
TIME_LIMIT_SECONDS = 1


@cache
def shared_client() -> Redis:
    pool = BlockingConnectionPool.from_url(
        settings.REDIS_URL,
        max_connections=CONNECTIONS,
        timeout=TIME_LIMIT_SECONDS,
        socket_timeout=TIME_LIMIT_SECONDS,
        socket_connect_timeout=TIME_LIMIT_SECONDS,
    )
    return Redis(connection_pool=pool)


def open_connections() -> None:
    """Open all the shared connections, so that a running site opens none. Raises RedisError."""
    pool = shared_client().connection_pool
    for connection in [pool.get_connection() for _ in range(CONNECTIONS)]:
        pool.release(connection)


def try_redis(call: Callable[[Redis], T], otherwise: Callable[[], T] = lambda: None) -> T:  # type: ignore[assignment,return-value]
    """Return what `call` gets from Redis or, if Redis is failing, what `otherwise` returns."""
    if not redis_outage.is_current:
        try:
            return call(shared_client())
        except RedisError:
            redis_outage.note_failure()
    return otherwise()
