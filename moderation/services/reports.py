"""Reporting a player."""

from django.db import transaction

from accounts import refusals
from accounts.models import User
from accounts.refusals import RefusedError
from accounts.sanctions.standing import check_not_sanctioned
from games.hooks import Text
from games.models import Message, Origin, Table
from moderation.models import Case, Concern, Report
from moderation.refusals import Refusal

DEMO_REMARK = "(Demo) A rude remark, for a moderator to deal with."


def report_player(
    *,
    reporter: User,
    subject: User,
    table: Table | None = None,
    message: Message | None = None,
    note: str = "",
) -> None:
    """Report the subject's `message`, or their game at `table`, or, with neither, their name."""
    check_not_sanctioned(reporter)
    if reporter == subject:
        raise RefusedError(Refusal.OWN_REPORT)
    if not subject.is_active:
        raise RefusedError(refusals.Refusal.CLOSED_ACCOUNT)
    if table is not None and table.seat_of(subject.pk) is None:
        raise RefusedError(Refusal.NOT_AT_TABLE)
    if message is not None and (message.author != subject or message.table != table):
        raise RefusedError(Refusal.NOT_AUTHOR)
    concern = Concern.MESSAGE if message else Concern.GAME if table else Concern.NAME
    file_report(
        subject=subject, concern=concern, reporter=reporter, table=table, message=message, note=note
    )


def report_text(*, reporter: User, kind: str, text: Text, note: str = "") -> None:
    """Report a club's or an event's text. The report is filed against whoever last edited it."""
    check_not_sanctioned(reporter)
    if reporter == text.author:
        raise RefusedError(Refusal.OWN_REPORT)
    file_report(
        subject=text.author,
        concern=Concern.TEXT,
        reporter=reporter,
        note=note,
        text_key=f"{kind}:{text.key}",
        quote=text.words,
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
    text_key: str = "",
    quote: str = "",
    figures: dict[str, float] | None = None,
) -> None:
    """Add a report to the subject's open case, opening one if needed. A duplicate is ignored."""
    # Lock the case, so that a report never joins a case that is being closed.
    case, _created = Case.objects.select_for_update().get_or_create(subject=subject, closed_at=None)
    name = (subject.nickname or subject.username) if concern == Concern.NAME else ""
    Report.objects.get_or_create(
        case=case,
        reporter=reporter,
        concern=concern,
        table=table,
        message=message,
        text_key=text_key,
        quote=message.text if message else quote or name,
        note=note,
        defaults={"figures": figures or {}},
    )


def report_a_demo_message() -> None:
    """Post and report a rude message, so that a demo site's admin has a case to show."""
    table = Table.objects.filter(origin=Origin.HOSTED).last()
    if table is not None:
        author, reader = User.objects.filter(seats__table=table)[:2]
        message = Message.objects.create(table=table, author=author, text=DEMO_REMARK)
        report_player(reporter=reader, subject=author, table=table, message=message)
