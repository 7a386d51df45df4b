"""Reading positions from standard input, for the commands that answer one on each line."""

import sys
from collections.abc import Iterator

from django.core.management.base import CommandError

from games.rules import FalseRecordError, SeatView, read_record


def views_to_act() -> Iterator[SeatView]:
    """For each line's unfinished record, the view of the seat to act."""
    for number, line in enumerate(sys.stdin.buffer, start=1):
        if not line.strip():
            continue
        try:
            yield _view_to_act(line)
        except FalseRecordError as error:
            # Stop here, or the caller could take the next line's answer for this line's.
            raise CommandError(f"Line {number}: {error}") from error


def _view_to_act(line: bytes) -> SeatView:
    # Ignore the stated result: a caller may add moves to an export without updating it.
    game = read_record(line).play_moves()
    if not game.rounds or game.round.ended:
        raise FalseRecordError("No round is under way, so no seat is to act.")
    return SeatView.to_act(game)
