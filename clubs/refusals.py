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

    # People and seasons.
    NO_PERSON = "no_person", _("That person is no longer in the club’s list. Choose again.")
    ALREADY_KNOWN = "already_known", _("%(name)s is in the club’s list already.")
    SEVERAL_PEOPLE = "several_people", _("“%(name)s” could be any of these: %(people)s.")
    TOO_MANY_PEOPLE = "too_many_people", _("A club’s list can have %(limit)d people at most.")
    NEEDS_NAME = "needs_name", _("A person with no account needs a name.")
    NAME_TAKEN = (
        "name_taken",
        _("Someone else is called “%(name)s”. If they are the same person, merge the two."),
    )
    ALREADY_LINKED = "already_linked", _("The account %(name)s is linked to %(person)s already.")
    TWO_ACCOUNTS = (
        "two_accounts",
        _("%(name)s and %(other)s have different accounts, so they cannot be merged."),
    )
    BOTH_PLAYED = (
        "both_played",
        _("%(name)s and %(other)s both played in “%(event)s”, so they cannot be one person."),
    )
    ENDS_BEFORE_START = "ends_before_start", _("The last day cannot be before the first day.")
    SEASONS_OVERLAP = "seasons_overlap", _("Some of those days are in the season “%(name)s”.")
    TOO_MANY_SEASONS = "too_many_seasons", _("A club can have %(limit)d seasons at most.")

    # Entries.
    DRAWN = "drawn", _("This knockout has been drawn, so nobody else can enter it.")
    PASSED_OVER = (
        "passed_over",
        _("The knockout has gone on without %(name)s. Undo that pairing to bring them back."),
    )
    NOT_WITH_TILES = "not_with_tiles", _("In an online event, the players check in.")
    NO_SEEDS = "no_seeds", _("The table that seeds this event has nobody who can be entered.")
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
    TOO_FEW = "too_few_entries", _("Pairing needs two entries that are ready to play.")
    TOO_FEW_FOR_A_DRIVE = "too_few_people", _("A drive needs four people who are ready to play.")
    NOBODY_LEFT = "nobody_left", _("Nobody is left in this knockout. Press Edit to end it early.")
    ALREADY_PAIRED = "already_paired", _("That match has been paired already.")
    CHANGED = "event_changed", _("The event changed while it was being paired. Press Pair again.")
    NOTHING_TO_UNDO = "nothing_to_undo", _("Only the latest pairing can be undone.")
    HAS_RESULTS = (
        "has_results",
        _("The pairing cannot be undone, because a table has a result or has begun to play."),
    )
    SWAP_TOO_LATE = (
        "swap_too_late",
        _("Nobody can be swapped now, because a table has a result or has begun to play."),
    )
    BRACKET_FIXED = "bracket_fixed", _("In a knockout, only the first draw can be changed.")
    PAIRING_CHANGED = "pairing_changed", _("The pairing had just changed, so nobody was swapped.")
    WOULD_MEET_AGAIN = (
        "would_meet_again",
        _("Nobody was swapped, because two entries in this round robin would meet a second time."),
    )
    NOT_TWO_SIDES = "not_two_sides", _("Choose two entries that are not playing together.")
    HAS_STAGES = (
        "has_stages",
        _("A match has already been paired. Undo the pairing first, or end the event early."),
    )
    FEWER_STAGES = "fewer_stages", _("%(paired)d matches have been paired already.")
    NO_MATCH = (
        "no_match",
        _("That table is no longer in the pairing, so nothing was recorded. Check the tables."),
    )
    LEVEL = "level_result", _("A match cannot end level. Play one more round.")
    BELOW_HEAD_START = (
        "below_head_start",
        _("%(name)s started on %(start)d. Type the total with that head start included."),
    )
    WOULD_UNDO = (
        "would_undo",
        _("This changes who went through, so these matches would be undone."),
    )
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
    NO_POINTS = "no_points", _("Give every side’s points.")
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
