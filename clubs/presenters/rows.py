"""A match as a page shows it: its sides, their points, and a note on how it stands."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from clubs.models import Entry, Match
from clubs.presenters.words import stage_name
from clubs.selectors.scoreboard import Scoreboard, pad_of
from games.models import Status


class Side(NamedTuple):
    name: str
    points: int | None = None
    """The final points or, until there is a result, the score of the game or the score pad."""
    head_start: int = 0
    has_won: bool = False


class Row(NamedTuple):
    match: Match
    sides: list[Side]
    entries: list[Entry]
    note: str
    pad: str
    """The totals on the match's score pad."""

    @property
    def place(self) -> str:
        event, stage = self.match.event, self.match.stage
        plain = _("Match %(stage)d") % {"stage": stage}
        name = stage_name(event, stage) if event.is_knockout else plain
        return _("%(stage)s, table %(number)d") % {"stage": name, "number": self.match.number}


def rows_of(board: Scoreboard, matches: Sequence[Match]) -> list[Row]:
    prefetch_related_objects(list(matches), "table")
    return [_row(board, match) for match in matches]


def _row(board: Scoreboard, match: Match) -> Row:
    pad = pad_of(match, board.entries)
    if match.has_result:
        points, note = _result(board, match)
        if gone := _withdrawn_winner(board, match):
            note = _("Withdrawn: %(name)s") % {"name": gone}
    elif match.needs_director:
        points, note = [], _("Called off, or result cancelled: the director decides")
    elif match.table and match.table.status == Status.PLAYING:
        points, note = list(match.table.game.scores), _("Playing")
    elif match.pad_rounds:
        points, note = list(pad.totals), _("To be confirmed") if pad.winner else _("Playing")
    else:
        points, note = [], _("Waiting for its players") if board.event.is_online else ""
    sides = [
        Side(
            name,
            points[side] if points else None,
            match.head_starts[side] if match.head_starts else 0,
            has_won=side == match.winner and match.is_contest,
        )
        for side, name in enumerate(pad.names)
    ]
    return Row(match, sides, [board.entries[pk] for pk in match.entry_ids], note, pad.score_text)


def _withdrawn_winner(board: Scoreboard, match: Match) -> Entry | None:
    """The winner who would go through to a knockout's next stage, if they have withdrawn."""
    leads_on = board.event.is_knockout and match.stage != board.event.stages
    winners = (board.entries[pk] for pk in match.winner_ids if leads_on)
    return next((entry for entry in winners if entry.is_withdrawn), None)


def _result(board: Scoreboard, match: Match) -> tuple[list[int | None], str]:
    if not match.is_contest:
        return [], _unopposed(board, match)
    if match.absent:
        absent = ", ".join(str(board.entries[pk]) for pk in match.absent)
        points = [None if n in match.absent_sides else got for n, got in enumerate(match.points)]
        return points if any(points) else [], _("No-show: %(names)s") % {"names": absent}
    is_on_points = [got == max(match.points) for got in match.points] == [
        side == match.winner for side in range(len(match.sides))
    ]
    return match.points, "" if is_on_points else _("By forfeit")


def _unopposed(board: Scoreboard, match: Match) -> str:
    if match.winner is None:
        return _("Sits out")
    if board.event.is_knockout:
        return _("Goes through with no opponent")
    if any(row.took_part for entry, row in board.standings if entry.pk in match.entry_ids):
        return _("No opponent this time. It counts as a win.")
    return _("No opponent. It is not a win, because they never played.")
