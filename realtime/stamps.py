"""A token for each topic that changes when its data does, so readers can skip needless queries."""

import secrets
from collections.abc import Iterable

from django.core.cache import cache
from django.db import transaction

from realtime.outage import redis_outage

KEPT_SECONDS = 300
"""How long a stamp lasts. Expiry looks like a change, so a missed `mark_changed` heals itself."""
KEPT_IN_OUTAGE_SECONDS = 5
"""While Redis is down, a process hears of no other's changes, so it reads everything this often."""


def mark_changed(*topics: str) -> None:
    """Give these topics new stamps, once the transaction commits."""

    def restamp() -> None:
        for topic in topics:
            cache.delete(f"stamp:{topic}")

    transaction.on_commit(restamp, robust=True)


def current_stamp(topic: str) -> object:
    """Return a topic's stamp. Get it before reading the data, or a change could be missed."""
    if (stamp := cache.get(key := f"stamp:{topic}")) is not None:
        return stamp
    # The lifetime is chosen after the read, which may be the call that finds Redis down.
    seconds = KEPT_IN_OUTAGE_SECONDS if redis_outage.is_current else KEPT_SECONDS
    cache.add(key, stamp := secrets.token_hex(8), seconds)
    return cache.get(key, stamp)


def current_stamps(topics: Iterable[str]) -> dict[str, object]:
    """The stamps of several topics, in one read. A topic that has just changed is left out."""
    found = cache.get_many([f"stamp:{topic}" for topic in topics])
    return {key.removeprefix("stamp:"): stamp for key, stamp in found.items()}
