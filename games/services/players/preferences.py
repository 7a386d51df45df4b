"""Saving a player's preferences, and their latest choices of game options."""

from django.db import transaction

from accounts.models import User
from games.rules import Book
from games.selectors.history import unfinished_tables
from games.services.play.commits import commit, locked
from games.services.seating.tables import TableOptions


@transaction.atomic
def set_preferences(*, player: User, **chosen: object) -> None:
    """Store a player's preferences. Face, pace and auto-play apply at once to their games."""
    before = player.face, player.fast_pace, player.auto_play
    for name, value in chosen.items():
        setattr(player, name, value)
    player.save(update_fields=chosen)
    if before == (player.face, player.fast_pace, player.auto_play):
        return
    for found in unfinished_tables(player).order_by("pk"):
        with locked(found.code) as table:
            commit(table)


def remember_duel(*, player: User, options: TableOptions) -> None:
    """Make these options the player's defaults in Play, if they are for a bot duel."""
    rules, book = options.rules, Book.of(options.rules)
    is_offered_length = rules.is_quick or rules.round_limit is None
    if (rules.players, options.bots) != (2, 1) or not (book and is_offered_length):
        return
    chosen: dict[str, object] = {"round_limit": rules.round_limit}
    if book is Book.STANDARD:
        chosen |= {"draw": rules.draw, "rated": options.rated}
    remember_choices(player, level=options.level, **chosen)


def remember_book(player: User, book: Book | None) -> None:
    """Make `book` the one that the player's forms offer. None, for no choice, changes nothing."""
    if book:
        remember_choices(player, book=book)


def remember_choices(player: User, **chosen: object) -> None:
    player.last_choices |= chosen
    player.save(update_fields=("last_choices",))
