"""Keeping a knockout's later stages true when an earlier result changes.

Only the matches that followed from that result are undone. Each is drawn again as soon as the
matches that lead to it have results, and the rest of the bracket stays as it is.
"""

from itertools import count

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Event, Match, Verb
from clubs.pairing.knockout import slot_after
from clubs.refusals import Refusal
from clubs.selectors.scoreboard import Scoreboard
from clubs.services.changes import log
from clubs.services.stages import discard, fingerprint, new_match
from games.models import Status


def follow_result(event: Event, match: Match, *, director: User, undoes: str) -> None:
    """Undo what no longer follows from a director's result, and draw it again.

    It is refused, with a list of the matches, unless `undoes` is their `fingerprint`.
    """
    if not event.is_knockout:
        return
    if stale := _no_longer_following(Scoreboard(event), match):
        for one in stale:
            check_not_being_rated(one)
        if undoes != fingerprint(stale):
            raise RefusedError(Refusal.WOULD_UNDO, undone=stale)
        discard(stale)
        for one in stale:
            log(event, director, Verb.UNDID, one.entry_ids, stage=one.stage, was=one.score_text)
    draw_gaps(event, match)


def draw_gaps(event: Event, match: Match) -> None:
    """Draw the undone matches that follow this one, as far as their entries are known."""
    for stage in range(match.stage + 1, event.paired + 1) if event.is_knockout else ():
        board, slot = Scoreboard(event), _slot_in(stage, match)
        is_waiting = any(m.stage < stage and _slot_in(stage, m) == slot for m in board.missing)
        if is_waiting or any(later.stage >= stage for later in _following(board, match)):
            return
        if entries := board.going_through(stage - 1).get(slot):
            taken = {other.number for other in board.stage(stage)}
            number = next(number for number in count(1) if number not in taken)
            new_match(board, [[pk] for pk in entries], stage=stage, number=number, slot=slot).save()


def check_not_being_rated(match: Match) -> None:
    if match.table and match.table.pool and match.table.status == Status.PLAYING:
        raise RefusedError(Refusal.RATED_GAME)


def _no_longer_following(board: Scoreboard, match: Match) -> list[Match]:
    later = _following(board, match)
    went_on = {pk for one in later for pk in one.entry_ids if pk in match.entry_ids}
    winners = {pk for pk in match.winner_ids if pk in went_on or not board.entries[pk].is_withdrawn}
    return [] if match.has_result and went_on == winners else later


def _following(board: Scoreboard, match: Match) -> list[Match]:
    later = (other for other in board.matches if other.stage > match.stage)
    return [other for other in later if other.slot == _slot_in(other.stage, match)]


def _slot_in(stage: int, match: Match) -> int:
    return slot_after(match.slot, stages=stage - match.stage)
