"""What a player who returns to a slow game has missed."""

from collections.abc import Sequence

from accounts.words.language import gettext as _
from games.presenters import words
from games.presenters.table.scores import summary
from games.rules import Rules
from games.selectors.state import MissedMoves


def recap_lines(
    missed: Sequence[MissedMoves], rules: Rules, names: Sequence[str], you: int | None
) -> list[tuple[str, bool]]:
    """The recap's lines, each with a flag that is true if the line sums up a finished round."""
    lines = []
    for number, turns, result, train in missed:
        for turn, by_stand_in in turns:
            lines.append((words.narrate(turn, train, names, you, by_stand_in=by_stand_in), False))
        if result:
            ended = summary(rules, result, names, you)
            line = _("Round %(number)d has ended.") % {"number": number}
            lines.append((f"{line} {ended.headline} {ended.verdict} {ended.arithmetic}", True))
    return lines
