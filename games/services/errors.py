import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.utils.translation import gettext

from games.rules import RulesError

logger = logging.getLogger(__name__)


class RefusedError(Exception):
    """Its message is for the player who asked."""

    @classmethod
    def because(cls, error: RulesError) -> "RefusedError":
        return cls(gettext(error.template) % error.values)


class StaleError(RefusedError):
    """The table is no longer at the version that the request was made for."""

    def __init__(self) -> None:
        super().__init__(gettext("The table had already moved on. Here it is as it stands."))


def refuse_if(reason: str) -> None:
    if reason:
        raise RefusedError(reason)


@contextmanager
def refusing_failed_writes(code: str) -> Iterator[None]:
    """Tells the player when the database fails, so that nothing looks done that was not."""
    try:
        yield
    except db.Error as error:
        logger.exception("Table %s: a write failed", code)
        raise RefusedError(gettext("That could not be saved. Please try again.")) from error
