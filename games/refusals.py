"""Every reason why the game refuses a request: a code for programs, and a message for players."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django import db
from django.db.models import TextChoices
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.refusals import RefusedError
from games.rules import IllegalMoveError, RulesError

logger = logging.getLogger(__name__)


class Refusal(TextChoices):
    # Any request.
    UNREADABLE = "unreadable", "%(why)s"
    BAD_FIELD = "bad_field", _("That request could not be read. %(field)s: %(why)s")
    UNREADABLE_MESSAGE = (
        "unreadable_message",
        _("That message could not be read. It must be a short JSON object."),
    )
    NOT_SAVED = "not_saved", _("That could not be saved. Please try again.")
    TOO_MANY_MESSAGES = "too_many_messages", _("That is too many messages. Wait a moment.")
    TOO_MANY_PAGES = "too_many_pages", _("You have too many pages open. Close some of them.")
    TABLE_CROWDED = (
        "table_crowded",
        _("Too many people are watching this table. It will update slowly."),
    )
    SITE_CROWDED = "site_crowded", _("The site is crowded, so this page is not updating just now.")

    # Opening a table.
    TOO_MANY_TABLES = (
        "too_many_tables",
        _("You are at %(limit)d tables already. Finish or leave one first."),
    )
    TOO_MANY_BOTS = "too_many_bots", _("There are not enough seats for that many bots.")
    UNRATED_HOST = "unrated_host", _("Rated games are for registered players.")
    UNRATED_BOTS = (
        "unrated_bots",
        _("A game with a bot is rated only when it is one person against one bot."),
    )
    UNRATED_RULES = (
        "unrated_rules",
        _(
            "A rated game must use the Standard rule book. It must be a quick match, or a "
            "full game to 100 points."
        ),
    )
    UNRATED_ENGINE = "unrated_engine", _("A bot account is rated only in duels with other bots.")
    UNRATED_CLOCK = "unrated_clock", _("Rated games need a clock.")

    # Taking a seat.
    BAD_SALT = "bad_salt", _("A salt is at most %(limit)d hex digits.")
    PEOPLE_ONLY = "people_only", _("That is for people, and not for bot accounts.")
    HAS_GAMES = "has_games", _("Only an account with no games and no events can become a bot.")
    TABLE_FULL = "table_full", _("Every seat is taken. You can stay and watch.")
    KEPT_APART = "kept_apart", _("You have blocked %(name)s. Unblock them to play together.")
    REMOVED = "removed", _("You cannot take a seat at this table.")
    CLOCK_RUNNING = (
        "clock_running",
        _("Your clock is running in another game. Finish that one first."),
    )
    GUEST_UNRATED = "guest_unrated", _("Rated games are for registered players. Sign up to join.")
    PAUSED = (
        "paused",
        _(
            "You cannot play rated games or look for an opponent until %(until)s. %(offence)s You"
            " had also missed or left games before. You can still play unrated games, and "
            "finishing them counts in your favour."
        ),
    )
    IN_RATED_GAME = "in_rated_game", _("Finish the rated game that you are in first.")
    GUEST_SLOW = (
        "guest_slow",
        _(
            "Slow games (a day or more for each turn) are for registered players. Sign up to "
            "play one."
        ),
    )
    NO_SEAT = "no_seat", _("You have no seat at this table.")
    SEATS_CHANGED = "seats_changed", _("The seats had just changed, so nothing was done.")
    ALREADY_STARTED = "already_started", _("The game has already started.")

    # Challenges.
    OWN_CHALLENGE = "own_challenge", _("You cannot challenge yourself.")
    NO_CHALLENGES = "no_challenges", _("%(name)s is not taking challenges.")
    CANNOT_PLAY = "cannot_play", _("%(name)s cannot play that game now.")
    GUEST_OPPONENT = (
        "guest_opponent",
        _(
            "%(name)s is a guest. Guests cannot play rated games, or games with a day or "
            "more for each turn."
        ),
    )
    ALREADY_ASKED = (
        "already_asked",
        _("%(name)s has yet to answer your last invitation. Withdraw it to make another."),
    )
    TOO_MANY_CHALLENGES = (
        "too_many_challenges",
        _("You have %(limit)d invitations open already. Withdraw one, or wait for an answer."),
    )
    NO_SUCH_PLAYER = "no_such_player", _("No player is called “%(name)s”.")
    ALREADY_SEATED = "already_seated", _("%(name)s has a seat here already.")
    NOT_ANSWERED = "not_answered", _("%(name)s has yet to accept the seat that is kept for them.")

    # Hosting.
    NOT_HOSTED = "not_hosted", _("This game starts by itself, once everyone is here.")
    NOT_HOST = "not_host", _("Only the host can do that.")
    NOT_FULL = "not_full", _("The game can start once every seat is taken.")
    SEAT_TAKEN = "seat_taken", _("That seat is not free.")
    SEAT_EMPTY = "seat_empty", _("Nobody is in that seat.")
    OWN_SEAT = "own_seat", _("To leave your own table, cancel it.")

    # Playing.
    ILLEGAL_MOVE = "illegal_move", "%(why)s"
    STALE = "stale", _("The game had already moved on. You now see the table as it is.")
    NOT_YOUR_TURN = "not_your_turn", _("It is not your turn.")
    COVERED = "covered", _("The tiles are covered. Press “Show my tiles” first.")
    NOTHING_COVERED = "nothing_covered", _("There are no tiles to show just now.")
    WATCHING = "watching", _("You are watching this table, and have no seat at it.")
    DEACTIVATED = "deactivated", _("This account has been deactivated.")
    NOT_STARTED = "not_started", _("The game has not started yet.")
    GAME_OVER = "game_over", _("The game is over.")
    FORFEITED = "forfeited", _("You have left this game, and a bot has your seat.")
    NOBODY_OVERDUE = (
        "nobody_overdue",
        _("You cannot stop waiting yet. Nobody has been away for long enough."),
    )
    NOBODY_GONE = (
        "nobody_gone",
        _("A bot cannot take over yet. Nobody has been gone for long enough."),
    )
    GAME_PAUSED = "game_paused", _("The game is paused.")
    NOT_BACK = (
        "not_back",
        _(
            "%(name)s is not at the table. We have let them know, and you can continue once"
            " they are back."
        ),
    )
    RATED_PAUSE = "rated_pause", _("Rated games and games in an event cannot be paused.")
    NO_HINTS = (
        "no_hints",
        _("You can get hints only in unrated games where all the other players are bots."),
    )
    BOTS_BUSY = "bots_busy", _("The bots are busy. Ask again in a moment.")

    # Chat.
    SPECTATOR_CHAT = "spectator_chat", _("Spectators cannot write to the players.")
    GUEST_PRESETS = "guest_presets", _("Guests can use these phrases. Sign up to write your own.")
    TEAM_PRESETS = (
        "team_presets",
        _(
            "In a rated team game you can send only these phrases, so that partners cannot "
            "tell each other their tiles."
        ),
    )
    EMPTY_MESSAGE = "empty_message", _("Write something first.")
    LONG_MESSAGE = "long_message", _("A message is at most %(limit)d characters.")
    CHAT_FLOOD = "chat_flood", _("That is a lot of messages. Wait a few seconds.")

    # After a game.
    NOT_A_PLAYER = "not_a_player", _("Only the players can ask for a rematch.")
    NO_GAME_YET = "no_game_yet", _("You can ask for a rematch only after a game has been played.")
    BAD_NICKNAME = "bad_nickname", "%(why)s"
    RENAMED = "renamed", _("A moderator chose your name, so you cannot change it.")
    SAME_NICKNAME = "same_nickname", _("Someone at this table has that name. Choose another.")
    OWN_BLOCK = "own_block", _("You cannot block yourself.")
    SITE_IN_USE = (
        "site_in_use",
        _("This site has players or games already. The demo is for an empty one."),
    )


class StaleError(RefusedError):
    """The table is no longer at the version that the request was made for."""

    def __init__(self) -> None:
        super().__init__(Refusal.STALE)


def refused_by_rules(error: RulesError) -> RefusedError:
    refusal = Refusal.ILLEGAL_MOVE if isinstance(error, IllegalMoveError) else Refusal.UNREADABLE
    return RefusedError(refusal, why=lazy(error.worded, str)(gettext))


@contextmanager
def refusing_failed_writes(code: str) -> Iterator[None]:
    """Log a database error and raise a refusal, so the player knows that nothing was saved."""
    try:
        yield
    except db.Error as error:
        logger.exception("Table %s: a write failed", code)
        raise RefusedError(Refusal.NOT_SAVED) from error
