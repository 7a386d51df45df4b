"""What the rules refuse, in words meant for a player."""

QUOTE_LENGTH = 24


def gettext_noop(message: str) -> str:
    """Mark a message for `makemessages`, which goes by this name, without importing Django."""
    return message


def quote(value: object) -> str:
    """Outside text as a short piece of one printable line.

    >>> print(quote("two\\nlines"))
    'two\\nlines'
    """
    text = repr(value)
    return text if len(text) <= QUOTE_LENGTH else text[:QUOTE_LENGTH] + "..."


class RulesError(Exception):
    """A refusal by the rules. Its template and values are apart, so that it can be translated."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class UnreadableError(RulesError):
    """The text is not a tile, a move or a set of rules."""


class IllegalMoveError(RulesError):
    """The move can be read, but may not be made now."""


class FalseRecordError(Exception):
    """A record that cannot be read or replayed. Rounds and moves count from 1."""

    def __init__(
        self, reason: str, *, round_number: int | None = None, move_number: int | None = None
    ) -> None:
        self.reason = reason
        self.round_number = round_number
        self.move_number = move_number
        places = (("round", round_number), ("move", move_number))
        where = ", ".join(f"{name} {number}" for name, number in places if number)
        super().__init__(f"{where}: {reason}" if where else reason)
