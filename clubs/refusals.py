from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class Refusal(TextChoices):
    # Clubs.
    NOT_DIRECTOR = "not_director", _("Only a director of the club can do that.")
    NEEDS_INVITATION = "needs_invitation", _("You need a director’s current invitation link.")
    LAST_DIRECTOR = (
        "last_director",
        _("A club needs a director. Make another member a director first."),
    )
    NOT_A_MEMBER = "not_a_member", _("%(name)s is not a member of this club.")
    GAMES_UNDER_WAY = (
        "games_under_way",
        _("Some games are still being played. Wait for them to end."),
    )

    # Entries.
    OVER = "event_over", _("This event is over.")
    FULL = "event_full", _("This event takes %(limit)d entries at most.")
    ENTERED_BY_DIRECTOR = "entered_by_director", _("The director enters the names for this event.")
    ALREADY_ENTERED = "already_entered", _("%(name)s is entered already.")
    NOT_ENTERED = "not_entered", _("You are not entered in this event.")
    NEEDS_PARTNER = "needs_partner", _("This event is for pairs. Name your partner.")
    PARTNER_UNWILLING = (
        "partner_unwilling",
        _("You cannot enter %(name)s as your partner. A director can."),
    )
    NO_NAMES = "no_names", _("There is no name in that list.")
    REPEATED_NAME = (
        "repeated_name",
        _("“%(name)s” is in the list twice. If they are two people, add a surname or an initial."),
    )
    BAD_LIST = "bad_list", _("That list cannot be read. %(why)s")
    LONG_LIST = "long_list", _("That list is too long. It can have %(limit)d lines or names.")
    LONG_LINE = "long_line", _("A line of that list has more than %(limit)d characters.")
    LONG_NAME = "long_name", _("“%(name)s…” has more than %(limit)d characters.")
    NOT_ONE_NAME = (
        "not_one_name",
        _("“%(name)s” is several names, but this event is for single players."),
    )
    NOT_TWO_NAMES = (
        "not_two_names",
        _("“%(name)s” is not two names. Separate the partners with a comma or &."),
    )

    # Stages and results.
    MISSING = "results_missing", _("These have no result yet: %(matches)s.")
    TOO_FEW = "too_few_entries", _("A stage needs two entries that are checked in.")
    ALREADY_PAIRED = "already_paired", _("That stage has been paired already.")
    CHANGED = "event_changed", _("The event changed while it was being paired. Press Pair again.")
    NOTHING_TO_UNDO = "nothing_to_undo", _("Only the latest stage’s pairing can be undone.")
    HAS_RESULTS = (
        "has_results",
        _("The pairing cannot be undone, because the stage has a result or a game under way."),
    )
    HAS_STAGES = (
        "has_stages",
        _("A stage has already been paired. Undo the pairing first, or end the event early."),
    )
    FEWER_STAGES = "fewer_stages", _("%(paired)d stages have been paired already.")
    NO_MATCH = "no_match", _("This event has no such match between two entries.")
    LEVEL = "level_result", _("A match cannot end level. Play one more round.")
    RESULT_CHANGED = (
        "result_changed",
        _(
            "Meanwhile, this match’s result was changed to %(result)s. Send your result "
            "again to replace it."
        ),
    )
    PAD_MOVED_ON = (
        "pad_moved_on",
        _(
            "This match’s score pad now says %(totals)s, so nothing was recorded. Check the"
            " totals, and confirm again."
        ),
    )
    RATED_GAME = "rated_game", _("That rated game is under way. Wait for it to end.")
    NO_POINTS = "no_points", _("Give both sides’ points.")
    NOT_REFERRED = (
        "not_referred",
        _("A game can be played again only if it was called off or its result was cancelled."),
    )

    # The score pad.
    PAD_CHANGED = (
        "pad_changed",
        _("The score pad had just changed, so nothing was done. This is the latest version."),
    )
    PAD_FULL = "pad_full", _("This game is over. Correct or undo a round to change that.")
    ENDS_SOONER = (
        "ends_sooner",
        _("With those pips the game ended in round %(number)d. Undo the rounds after it first."),
    )
    PAD_CLOSED = (
        "pad_closed",
        _("The director has confirmed this result. Ask them to take it back."),
    )
    WHO_WENT_OUT = "who_went_out", _("Tick the one side that went out.")
    TOO_MANY_PIPS = "too_many_pips", _("That is too many pips. The whole set has only %(limit)d.")
