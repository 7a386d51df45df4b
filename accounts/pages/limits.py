"""Rate limits: how often a player or a network address may do something.

`RATE_LIMITS` in the settings has the numbers. The times of recent tries are kept in the cache, so
that all of a site's processes count together.
"""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

LOCK_SECONDS = 2
"""How long a counter stays locked if the process that locked it has died."""
LOCK_RETRY_SECONDS = 0.002
IPV6_PREFIX = 64
"""A household gets a whole IPv6 network with this prefix length, so it counts as one address."""


class TooOftenError(Exception):
    """A request is over a rate limit. It may be tried again after `wait`."""

    def __init__(self, wait: timedelta) -> None:
        super().__init__(wait)
        self.wait = wait

    @property
    def advice(self) -> str:
        minutes = max(1, math.ceil(self.wait / timedelta(minutes=1)))
        line = ngettext("Try again in a minute.", "Try again in %(minutes)d minutes.", minutes)
        return line % {"minutes": minutes}

    @property
    def retry_after(self) -> int:
        """The value for a Retry-After header, in seconds."""
        return max(1, math.ceil(self.wait.total_seconds()))


class _Counter(NamedTuple):
    """One of an action's limits, as it applies to one player or one address."""

    cache_key: str
    most: int
    seconds: int

    def recent_tries(self) -> list[float]:
        since = time.time() - self.seconds
        return [at for at in cache.get(self.cache_key, ()) if at > since]


def count_against_limit(request: HttpRequest | None, action: str, *, key: object = "") -> None:
    """Count one try at an action. If a limit is reached, count nothing and raise TooOftenError.

    `key` is what to count by: the player who is trying, or the account or email address being
    tried. `request` is needed only for a limit by network address.
    """
    with _locked_tries(request, action, key) as tries:
        _refuse_if_full(tries)
        for count, times in tries.items():
            cache.set(count.cache_key, [*times, time.time()], count.seconds)


def check_limit(request: HttpRequest | None, action: str, *, key: object = "") -> None:
    """Raise TooOftenError if a try at an action would be refused now. Nothing is counted."""
    with _locked_tries(request, action, key) as tries:
        _refuse_if_full(tries)


def take_back_try(request: HttpRequest | None, action: str, *, key: object = "") -> None:
    """Forget the latest try at an action, such as a guess at a password that proved right."""
    with _locked_tries(request, action, key) as tries:
        for count, times in tries.items():
            cache.set(count.cache_key, times[:-1], count.seconds)


def _refuse_if_full(tries: dict[_Counter, list[float]]) -> None:
    free_at = [times[0] + c.seconds for c, times in tries.items() if len(times) >= c.most]
    if free_at:
        raise TooOftenError(timedelta(seconds=max(free_at) - time.time()))


@contextmanager
def _locked_tries(
    request: HttpRequest | None, action: str, key: object
) -> Iterator[dict[_Counter, list[float]]]:
    """Lock the counter of each of an action's limits, and yield the times of its recent tries."""
    with ExitStack() as locks:
        tries = {}
        for most, seconds, per in settings.RATE_LIMITS.get(action, ()):
            who = _network_of(request) if per == "address" else key
            name = salted_hmac("limit", f"{action} {seconds} {per} {who}", algorithm="sha256")
            count = _Counter(f"limit:{name.hexdigest()}", most, seconds)
            while not cache.add(lock := f"{count.cache_key}:lock", True, LOCK_SECONDS):
                time.sleep(LOCK_RETRY_SECONDS)
            locks.callback(cache.delete, lock)
            tries[count] = count.recent_tries()
        yield tries


def _network_of(request: HttpRequest | None) -> object:
    address = ip_address(get_adapter().get_client_ip(request))
    if isinstance(address, IPv6Address):
        return address.ipv4_mapped or ip_network((address, IPV6_PREFIX), strict=False)
    return address
