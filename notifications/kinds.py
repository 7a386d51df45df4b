"""The kinds of notification, and the topics by which players choose their mail and pushes."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.words.moments import Moment


class Kind(models.TextChoices):
    """The kinds of notification. A label is filled in from `facts`, and `name` from `about`."""

    CHALLENGE = "challenge", _("%(name)s has challenged you.")
    REMATCH = "rematch", _("%(name)s has offered you a rematch.")
    SEAT_KEPT = "seat_kept", _("%(name)s has kept a seat for you.")
    ACCEPTED = "accepted", _("%(name)s has accepted your challenge.")
    DECLINED = "declined", _("%(name)s has declined your challenge.")
    LAPSED = "lapsed", _("Your challenge was not accepted in time.")
    SEAT_TAKEN = "seat_taken", _("%(name)s has taken the seat that you kept.")
    SEAT_DECLINED = "seat_declined", _("%(name)s has declined the seat that you kept.")
    SEAT_FREED = "seat_freed", _("The seat that you kept for %(name)s is free again.")
    INVITATION_CLOSED = (
        "invitation_closed",
        _("%(name)s invited you to play, but the invitation is no longer open."),
    )
    EXPECTED = "expected", _("%(name)s has called you to the table.")
    PAIRED = "paired", _("Your opponent is here. You have %(seconds)d seconds to go to the game.")
    FULL = "full", _("Your table is full.")
    STARTED = "started", _("Your game with %(name)s has started.")
    REMOVED = "removed", _("The host has removed you from a table.")
    UNSEATED = "unseated", _("You could not keep your seat at a table.")
    TABLE_CLOSED = "table_closed", _("A table at which you were waiting has closed.")

    PAUSE_ASKED = "pause_asked", _("%(name)s asks for a pause.")
    CHAT = "chat", _("%(name)s has written in your game’s chat.")
    PARTNERED = "partnered", _("%(name)s has entered an event with you as partner.")
    EVENT_SOON = "event_soon", _("An event that you have entered starts soon.")

    YOUR_TURN = "your_turn", _("It is your turn in your game with %(name)s.")
    REMINDER = "reminder", _("Time is running out for your turn in your game with %(name)s.")
    LAST_REMINDER = (
        "last_reminder",
        _("If your time runs out again in your game with %(name)s, you forfeit."),
    )
    TIMED_OUT = (
        "timed_out",
        _(
            "Your time ran out in your game with %(name)s, so a bot moved for you. If your next"
            " turn runs out too, you forfeit."
        ),
    )
    FORFEITED = "forfeited", _("You ran out of time twice, and forfeit your game with %(name)s.")
    OTHER_FORFEITED = (
        "other_forfeited",
        _("%(name)s has forfeited. Your game goes on, with a bot in their seat."),
    )
    WON = "won", _("You won your game with %(name)s.")
    LOST = "lost", _("You lost your game with %(name)s.")
    LOST_ON_TIME = "lost_on_time", _("You ran out of time, and so lost your game with %(name)s.")
    ABORTED = "aborted", _("Your game with %(name)s was called off, and does not count.")

    SANCTIONED = "sanctioned", _("A moderator has made a decision about you.")
    GAME_STOPPED = "game_stopped", _("A moderator has stopped a game of yours. It does not count.")
    RATING_CORRECTED = (
        "rating_corrected",
        _(
            "A moderator has cancelled the result of one or more of your rated games. Your rating"
            " changes by %(change)+d. This is not held against you."
        ),
    )
    RATING_RESTORED = (
        "rating_restored",
        _(
            "One or more of your cancelled results now count again. Your rating changes by "
            "%(change)+d."
        ),
    )
    APPEAL_GRANTED = "appeal_granted", _("Your appeal has been granted.")
    APPEAL_REJECTED = "appeal_rejected", _("Your appeal has been rejected.")


POOL_NAMES: dict[str, object] = {}
"""The display name of each rating pool. The moderation app fills this in at start-up."""

_IN_A_POOL: dict[str, object] = {
    Kind.RATING_CORRECTED: _(
        "A moderator has cancelled the result of one or more of your rated games. Your “%(pool)s”"
        " rating changes by %(change)+d. This is not held against you."
    ),
    Kind.RATING_RESTORED: _(
        "One or more of your cancelled results now count again. Your “%(pool)s” rating changes by"
        " %(change)+d."
    ),
}
"""The text for a notification whose facts name a rating pool. Older stored ones name none."""


def sentence(kind: str, facts: Mapping[str, Any]) -> str:
    """A notification's text, in the active language."""
    if pool := POOL_NAMES.get(facts.get("pool", "")):
        return str(_IN_A_POOL[kind]) % {**facts, "pool": pool}
    words = str(Kind(kind).label) % facts
    if deadline := facts.get("deadline"):
        words += " " + _("Move by %(time)s.") % {"time": Moment(datetime.fromisoformat(deadline))}
    return words


class Topic(models.TextChoices):
    CHALLENGES = "challenges", _("Challenges, and their answers")
    TURNS = "turns", _("Your turn in a slow game (a day or more for each turn)")
    REMINDERS = "reminders", _("Reminders: your time is running out, or an event starts soon")
    RESULTS = "results", _("Results")
    MODERATION = "moderation", _("Moderators’ decisions")


INVITATIONS = (Kind.CHALLENGE, Kind.REMATCH, Kind.SEAT_KEPT)
ACCEPTANCES = (Kind.ACCEPTED, Kind.SEAT_TAKEN)
ASKS_TO_COME = (*INVITATIONS, Kind.PAIRED, Kind.FULL, Kind.EXPECTED)
"""The kinds that ask a player to come to a table. They are withdrawn when there is no need to."""
ABOUT_A_TURN = (Kind.YOUR_TURN, Kind.REMINDER, Kind.LAST_REMINDER)
QUIET = (Kind.YOUR_TURN, Kind.SANCTIONED)
"""The kinds that the header's bar omits, since the turn count or another banner shows them."""

_KINDS_OF = {
    Topic.CHALLENGES: (
        *(*INVITATIONS, *ACCEPTANCES, Kind.DECLINED, Kind.SEAT_DECLINED),
        *(Kind.EXPECTED, Kind.STARTED, Kind.PARTNERED),
    ),
    Topic.TURNS: (Kind.YOUR_TURN,),
    Topic.REMINDERS: (Kind.REMINDER, Kind.LAST_REMINDER, Kind.TIMED_OUT, Kind.EVENT_SOON),
    Topic.RESULTS: (
        *(Kind.FORFEITED, Kind.OTHER_FORFEITED),
        *(Kind.WON, Kind.LOST, Kind.LOST_ON_TIME, Kind.ABORTED),
    ),
    Topic.MODERATION: (
        *(Kind.SANCTIONED, Kind.GAME_STOPPED, Kind.RATING_CORRECTED, Kind.RATING_RESTORED),
        *(Kind.APPEAL_GRANTED, Kind.APPEAL_REJECTED),
    ),
}
TOPIC_OF: dict[str, Topic] = {kind: topic for topic, kinds in _KINDS_OF.items() for kind in kinds}
"""The topic of each kind. A kind with no topic is shown on the site, but never mailed or pushed."""
