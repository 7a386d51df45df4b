"""Recording, correcting and taking back a match's result, and writing on its score pad."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from django.db import transaction

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Event, Match, Result, Verb
from clubs.models.matches import NO_RESULT
from clubs.pad import Pad
from clubs.refusals import Refusal
from clubs.services.changes import changing, log
from games.models import Outcome, Status, Table
from games.services import end_game

NO_SHOWS_TO_WITHDRAW = 2
ABSENT_SIDES = {"first": (0,), "second": (1,), "both": (0, 1)}


@transaction.atomic
def set_result(
    *,
    event: Event,
    director: User,
    match: int,
    first: int | None = None,
    second: int | None = None,
    absent: str = "",
    seen: str = "",
    pad: str = "",
) -> None:
    """Set or correct a match's result, by giving both sides' points or the `absent` side.

    `seen` and `pad` are the match's result and the pad's totals (`score_text`) on the director's
    screen. If either has since changed to something other than this result, it is refused.
    """
    match_table = event.matches.filter(pk=match).values("table")
    table = Table.objects.live().filter(pk__in=match_table).select_for_update().first()
    with changing(event, director) as locked:
        found = _two_sided_match(locked, match)
        was, were_absent = found.score_text, found.absent_ids
        if table and table.pool and table.status == Status.PLAYING:
            raise RefusedError(Refusal.RATED_GAME)
        now = pad_of(found, locked)
        if pad and pad != now.score_text and (absent or [first, second] != now.totals):
            raise RefusedError(Refusal.PAD_MOVED_ON, totals=now.score_text)
        _record_typed(found, first, second, absent)
        if seen and was not in {seen, found.score_text, NO_RESULT}:
            raise RefusedError(Refusal.RESULT_CHANGED, result=was)
        Match.objects.filter(pk=found.pk).update(is_typed=True)
        if table:
            end_game(table=table, outcome=Outcome.CANCELLED)
        if (result := found.score_text) != was:
            verb = Verb.SCORED if was == NO_RESULT else Verb.CORRECTED
            sides = (found.first_id, found.second_id)
            log(locked, director, verb, sides, stage=found.stage, was=was, result=result)
        _reinstate(locked, set(were_absent).difference(found.absent_ids))


def take_back(*, event: Event, director: User, match: int, seen: str = "") -> None:
    """Take back a director's result. The pad opens again, or a finished game counts again."""
    with changing(event, director) as locked:
        found = _two_sided_match(locked, match)
        was, were_absent, table = found.score_text, found.absent_ids, found.table
        if not found.is_typed:
            return
        if seen and seen != was:
            raise RefusedError(Refusal.RESULT_CHANGED, result=was)
        found.is_typed = False
        if table and table.winner is not None and not table.annulled_at:
            record(found, table.game.scores, winner=table.winner)
        else:
            record(found, (0, 0), winner=None)
        sides = (found.first_id, found.second_id)
        log(locked, director, Verb.TOOK_BACK, sides, stage=found.stage, was=was)
        _reinstate(locked, were_absent)


def _record_typed(match: Match, first: int | None, second: int | None, absent: str) -> None:
    if absent:
        record_no_show(match, ABSENT_SIDES[absent])
    elif first is None or second is None:
        raise RefusedError(Refusal.NO_POINTS)
    elif first == second:
        raise RefusedError(Refusal.LEVEL)
    else:
        record(match, (first, second), winner=int(second > first))


def _reinstate(event: Event, cleared: Collection[int]) -> None:
    """Reinstate entries that were withdrawn because of a no-show that has been corrected."""
    back = [pk for pk in cleared if _no_shows(event)[pk] == NO_SHOWS_TO_WITHDRAW - 1]
    if event.entries.filter(pk__in=back, is_withdrawn=True).update(is_withdrawn=False):
        log(event, None, Verb.CHECKED_IN, back)


def _no_shows(event: Event) -> Counter[int]:
    return Counter(pk for past in event.matches.filter(is_no_show=True) for pk in past.absent_ids)


def play_again(*, event: Event, director: User, match: int) -> None:
    with changing(event, director) as locked:
        found = _two_sided_match(locked, match)
        if not found.needs_director:
            raise RefusedError(Refusal.NOT_REFERRED)
        Match.objects.filter(pk=found.pk).update(table=None)
        log(locked, director, Verb.REPLAYED, (found.first_id, found.second_id), stage=found.stage)


def record(match: Match, points: Sequence[int], *, winner: int | None) -> None:
    """Store a match's result. With no `winner` it is cleared, for the director to decide."""
    match.result = "" if winner is None else (Result.FIRST, Result.SECOND)[winner]
    (match.first_points, match.second_points), match.is_no_show = points, False
    match.save()


def record_no_show(match: Match, sides: Collection[int]) -> None:
    """Record a 0-0 loss for the absent `sides`, and withdraw entries with too many no-shows."""
    winners = [Result.SECOND, Result.FIRST]
    match.result = Result.NEITHER if len(sides) > 1 else winners[min(sides)]
    match.first_points, match.second_points, match.is_no_show = 0, 0, True
    match.save()
    gone = [pk for pk in match.absent_ids if _no_shows(match.event)[pk] >= NO_SHOWS_TO_WITHDRAW]
    if match.event.entries.filter(pk__in=gone, is_withdrawn=False).update(is_withdrawn=True):
        log(match.event, None, Verb.WITHDREW, gone)


def pad_of(match: Match, event: Event) -> Pad:
    return Pad([str(match.first), str(match.second)], event.rules, match.pad_rounds)


def write_on_pad(*, match: Match, change: Callable[[Pad], Pad]) -> None:
    with changing(match.event_id) as event:
        match.refresh_from_db()
        if match.result:
            raise RefusedError(Refusal.PAD_CLOSED)
        match.pad_rounds = change(pad_of(match, event)).rounds
        match.save(update_fields=("pad_rounds",))


def _two_sided_match(event: Event, match: int) -> Match:
    if (found := event.matches.exclude(second=None).filter(pk=match).first()) is None:
        raise RefusedError(Refusal.NO_MATCH)
    return found
