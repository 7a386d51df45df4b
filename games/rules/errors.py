"""The errors that the rules raise, with messages written for players."""

from collections.abc import Callable, Mapping

QUOTE_LENGTH = 24

Translate = Callable[[str], str]


def gettext_noop(message: str) -> str:
    """Mark a message for translation, without importing Django."""
    return message


def quote(value: object) -> str:
    """A value's repr, cut short, so that untrusted input is safe to show in an error message.

    >>> print(quote("two\\nlines"))
    'two\\nlines'
    """
    text = repr(value)
    return text if len(text) <= QUOTE_LENGTH else text[:QUOTE_LENGTH] + "..."


class RulesError(Exception):
    """An error from the rules. It keeps its template and values, to be translated later."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values

    def worded(self, translate: Translate) -> str:
        return _translated(self.template, self.values, translate)


class UnreadableError(RulesError):
    """The text is not a tile, a move or a set of rules."""


class IllegalMoveError(RulesError):
    """The move can be read, but may not be made now."""


class FalseRecordError(Exception):
    """A record that cannot be read or replayed. Rounds and moves count from 1."""

    def __init__(
        self,
        reason: "str | RulesError | FalseRecordError",
        *,
        round_number: int | None = None,
        move_number: int | None = None,
        **values: object,
    ) -> None:
        self._template = reason if isinstance(reason, str) else "%(why)s"
        self._values = values if isinstance(reason, str) else {"why": reason}
        self.reason = _translated(self._template, self._values, str)
        self.round_number = round_number
        self.move_number = move_number
        super().__init__(self.worded(str))

    def worded(self, translate: Translate) -> str:
        places = (
            (gettext_noop("round %(number)d"), self.round_number),
            (gettext_noop("move %(number)d"), self.move_number),
        )
        where = ", ".join(translate(place) % {"number": n} for place, n in places if n)
        reason = _translated(self._template, self._values, translate)
        return f"{where}: {reason}" if where else reason


def _translated(template: str, values: Mapping[str, object], translate: Translate) -> str:
    """Translate a template and fill in its values. A value that is an error is translated too."""
    inner = {
        name: value.worded(translate) if isinstance(value, RulesError | FalseRecordError) else value
        for name, value in values.items()
    }
    return translate(template) % inner if values else translate(template)
