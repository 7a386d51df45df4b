"""A stamp for each topic, which changes when the topic does, so that a reader need not query."""

import secrets
from functools import partial

from django.core.cache import cache
from django.db import transaction

KEPT_SECONDS = 300
"""A stamp that has run out reads as changed, which makes up for any change that went unmarked."""


def mark_changed(*topics: str) -> None:
    """Say that these topics have changed, once the transaction commits."""

    def restamp() -> None:
        for topic in topics:
            cache.delete(f"stamp:{topic}")

    transaction.on_commit(restamp, robust=True)


def current_stamp(topic: str) -> object:
    """A topic's stamp. Take it before the read that it stands for."""
    return cache.get_or_set(f"stamp:{topic}", partial(secrets.token_hex, 8), KEPT_SECONDS)
