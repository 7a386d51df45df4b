"""A token for each topic that changes when its data does, so readers can skip needless queries."""

import secrets
from functools import partial

from django.core.cache import cache
from django.db import transaction

KEPT_SECONDS = 300
"""How long a stamp lasts. Expiry looks like a change, so a missed `mark_changed` heals itself."""


def mark_changed(*topics: str) -> None:
    """Give these topics new stamps, once the transaction commits."""

    def restamp() -> None:
        for topic in topics:
            cache.delete(f"stamp:{topic}")

    transaction.on_commit(restamp, robust=True)


def current_stamp(topic: str) -> object:
    """Return a topic's stamp. Get it before reading the data, or a change could be missed."""
    return cache.get_or_set(f"stamp:{topic}", partial(secrets.token_hex, 8), KEPT_SECONDS)
