"""The preview of a pasted list: what each line would do, and whom its names might mean."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.refusals import RefusedError
from clubs.models import Entry, Person
from clubs.roster import Names, Roster
from clubs.services.naming import Naming

SAMPLES = 2

Verdicts = Sequence[Entry | Person | RefusedError]


class Question(NamedTuple):
    """A name that may mean one of these people, or someone new."""

    name: str
    people: list[Person]
    answer: int | None


class Choice(NamedTuple):
    names: Names
    note: str
    can_be_entered: bool
    is_ticked: bool
    questions: list[Question]


def choices_for(
    roster: Roster, verdicts: Verdicts, naming: Naming | None, ticked: list[Names] | None
) -> list[Choice]:
    """A choice for each line. `naming` has read the list, or is None if it holds usernames."""
    choices = []
    for (names, is_heading), verdict in zip(roster.lines, verdicts, strict=True):
        fault = str(verdict) if isinstance(verdict, RefusedError) else ""
        questions = _questions(names, naming) if naming and not is_heading else []
        note = _("This does not look like a name.") if is_heading else fault
        if not note and any(question.people and not question.answer for question in questions):
            note = _("The club knows a similar name. Is this the same person?")
        # A director's answer to a question may mend the line's fault.
        can_be_entered = not fault or bool(questions)
        is_ticked = not (is_heading or fault) if ticked is None else names in ticked
        choices.append(Choice(names, note, can_be_entered, is_ticked and can_be_entered, questions))
    return choices


def _questions(names: Names, naming: Naming) -> list[Question]:
    doubts = ((name, naming.doubt(name)) for name in names)
    return [Question(name, *doubt) for name, doubt in doubts if doubt]


def columns_of(roster: Roster) -> list[tuple[str, bool]]:
    """For each column, its first cells as a sample, and whether names are read from it."""
    columns = zip(*roster.sheet.rows, strict=True) if roster.sheet else ()
    return [
        (", ".join([cell for cell in cells if cell][:SAMPLES]), number in roster.reading.columns)
        for number, cells in enumerate(columns)
    ]
