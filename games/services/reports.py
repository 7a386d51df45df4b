"""Reporting a player."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.standing import restriction
from games.models import Case, Concern, Message, Report, Table
from games.services.errors import RefusedError, refuse_if


def report_player(
    *,
    reporter: User,
    subject: User,
    table: Table | None = None,
    message: Message | None = None,
    note: str = "",
) -> None:
    """Report a message of the subject's, a game of theirs, or with neither, their name."""
    refuse_if(restriction(reporter))
    if reporter == subject:
        raise RefusedError(_("You cannot report yourself."))
    if table is not None and table.seat_of(subject.pk) is None:
        raise RefusedError(_("That player was not at that table."))
    if message is not None and (message.author != subject or message.table != table):
        raise RefusedError(_("That player did not write that message."))
    concern = Concern.MESSAGE if message else Concern.GAME if table else Concern.NAME
    file_report(
        subject=subject, concern=concern, reporter=reporter, table=table, message=message, note=note
    )


@transaction.atomic
def file_report(
    *,
    subject: User,
    concern: Concern,
    reporter: User | None = None,
    table: Table | None = None,
    message: Message | None = None,
    note: str = "",
) -> None:
    """Add to the subject's open case. Saying exactly the same again adds nothing."""
    # Locked, so that a report never joins a case that is being closed.
    case, _created = Case.objects.select_for_update().get_or_create(subject=subject, closed_at=None)
    quote = str(message) if message else subject.username if concern == Concern.NAME else ""
    Report.objects.get_or_create(
        case=case,
        reporter=reporter,
        concern=concern,
        table=table,
        message=message,
        quote=quote,
        note=note,
    )
