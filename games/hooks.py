"""Hooks for the apps that build on `games`. Each registers its own in `AppConfig.ready`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.utils.safestring import SafeString

from accounts.models import User
from games.bots import ReasonKind
from games.models import Table
from games.rules import SeatView


class Text(NamedTuple):
    """Something that a player has written for others to read, which can be reported."""

    key: str
    author: User
    words: str
    link: str


class TextKind(NamedTuple):
    find: Callable[[str, User], Text | None]
    """Find the text by its page's slug or code. Returns None unless this reader may see it."""
    remove: Callable[[str], bool]
    """Remove the text with this key. Returns whether it was still there."""


class Tab(NamedTuple):
    """A link to one leaderboard."""

    pool: str
    """The rating pool that it lists, or "" for another app's leaderboard."""
    label: object
    link: str


class LessonLink(NamedTuple):
    title: object
    link: str


texts: dict[str, TextKind] = {}

game_ended: list[Callable[[Table], None]] = []
"""Run in the transaction that ends or aborts a game, after its result and ratings are written."""

game_corrected: list[Callable[[Table], None]] = []
"""Run in the transaction that annuls a game, or restores it."""

game_reviewed: list[Callable[[Table], None]] = []
"""Run in the transaction that saves each seat's accuracy."""

analysis_guards: list[Callable[[User | None, list[SeatView]], None]] = []
"""Called before positions from outside are analysed. A hook raises RefusedError to prevent it."""

lesson_links: list[Callable[[ReasonKind, bool], LessonLink]] = []
"""Each gives the lesson on a kind of reason. It is also told whether the move was the lead."""

guest_adopted: list[Callable[[User, User], None]] = []
"""Called with a guest and the account that takes them over, just before the guest is removed."""

becoming_bot: list[Callable[[User], None]] = []
"""Called before an account becomes a bot account. A hook raises RefusedError to prevent it."""

account_exported: list[Callable[[User], dict[str, Any]]] = []
"""Each returns more keys for a player's data download."""

deletion_warnings: list[Callable[[User], SafeString]] = []
"""Each returns a warning for the "delete account" page, about what else would be deleted."""

account_deleted: list[Callable[[User], None]] = []
"""Run in the transaction that erases an account."""

home_cards: list[Callable[[HttpRequest], SafeString | None]] = []
"""Each may return a card for the home page."""

own_page_cards: list[Callable[[User], SafeString | None]] = []
"""Each may return a card for a player's page, which only that player sees."""

leaderboard_tabs: list[Callable[[], Tab | None]] = []
"""Each returns the tab of its app's leaderboard, unless nobody is on it."""

demo_filled: list[Callable[[], None]] = []
"""Run once `manage.py demo` has played its games."""
