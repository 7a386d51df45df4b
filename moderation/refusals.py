"""The reasons for refusing a report or a moderator's action."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Refusal(TextChoices):
    # Reporting.
    OWN_REPORT = "own_report", _("You cannot report yourself.")
    NOT_AT_TABLE = "not_at_table", _("That player was not at that table.")
    NOT_AUTHOR = "not_author", _("That player did not write that message.")

    # Who may act.
    NOT_MODERATOR = "not_moderator", _("Only moderators can do that.")
    NO_REASON = "no_reason", _("Every action needs a reason.")
    SELF = "self", _("You cannot act on yourself.")
    STAFF = "staff", _("Only a superuser can act on staff.")
    OWN_CASE = "own_case", _("This case involves you, so another moderator must take it.")
    OWN_GAME = "own_game", _("You are in this game, so another moderator must take it.")
    OWN_SANCTION = (
        "own_sanction",
        _("You issued this sanction, so another moderator must hear the appeal."),
    )
    OWN_OPPONENT = "own_opponent", _("That would forfeit a game that you are in. Finish it first.")
    NOT_SUPERUSER = "not_superuser", _("Only a superuser can issue a password reset link.")

    # What can be acted on.
    CASE_CLOSED = "case_closed", _("That case is closed already.")
    APPEAL_DECIDED = "appeal_decided", _("That appeal has been decided already.")
    NOT_IN_FORCE = "not_in_force", _("That sanction is not in force.")
    NOT_LIVE = "not_live", _("The game is over.")
    NOT_ANNULLABLE = (
        "not_annullable",
        _("Only a finished, rated game can be annulled, and only once."),
    )
    NOT_ANNULLED = "not_annulled", _("That game is not annulled.")
    STILL_AT_FAULT = (
        "still_at_fault",
        _("A player is at fault for this game, so only their appeal can restore it."),
    )
    NO_RECENT_GAMES = (
        "no_recent_games",
        _("This player has no recent rated game that you can annul."),
    )
    NOT_RENAMEABLE = "not_renameable", _("That account is closed, or has no name of its own.")
    BAD_NAME = "bad_name", "%(why)s"
    TEXT_GONE = "text_gone", _("That text has been removed already.")
    MESSAGE_REMOVED = "message_removed", _("That message has been removed already.")
    CANNOT_LOG_IN = "cannot_log_in", _("That account cannot log in.")
