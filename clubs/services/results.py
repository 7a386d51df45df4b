"""Recording, correcting and taking back a match's result, and writing on its score pad."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import chain, zip_longest

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Event, Match, Verb
from clubs.models.matches import NO_RESULT
from clubs.pad import Pad
from clubs.refusals import Refusal
from clubs.selectors.scoreboard import pad_of
from clubs.services.bracket import check_not_being_rated, follow_result
from clubs.services.changes import changing, log
from clubs.services.stages import changing_games
from games.models import Outcome
from games.services import end_game

NO_SHOWS_TO_WITHDRAW = 2


def set_result(
    *,
    event: Event,
    director: User,
    match: int,
    points: Sequence[int | None] = (),
    absent: Collection[int] = (),
    seen: str = "",
    pad: str = "",
    undoes: str = "",
) -> None:
    """Set or correct a match's result, by giving the sides' totals and any `absent` entries.

    `seen` and `pad` are the match's result and the pad's totals (`score_text`) on the director's
    screen. If either has since changed to something other than this result, it is refused.
    """
    with changing_games(event, director) as locked:
        found = _contest(locked, match)
        was, were_absent = found.score_text, found.absent
        check_not_being_rated(found)
        now = pad_of(found)
        if pad and pad != now.score_text and (absent or points[: len(now.names)] != now.totals):
            raise RefusedError(Refusal.PAD_MOVED_ON, totals=now.score_text)
        found.is_typed = True
        _record_typed(found, now.names, points, absent)
        if seen and was not in {seen, found.score_text, NO_RESULT}:
            raise RefusedError(Refusal.RESULT_CHANGED, result=was)
        if found.table and found.table.is_live:
            end_game(table=found.table, outcome=Outcome.CANCELLED)
        if (result := found.score_text) != was:
            verb = Verb.SCORED if was == NO_RESULT else Verb.CORRECTED
            log(locked, director, verb, found.entry_ids, stage=found.stage, was=was, result=result)
        _reinstate(locked, set(were_absent).difference(found.absent))
        follow_result(locked, found, director=director, undoes=undoes)


def take_back(
    *, event: Event, director: User, match: int, seen: str = "", undoes: str = ""
) -> None:
    """Take back a director's result. The pad opens again, or a finished game counts again."""
    with changing_games(event, director) as locked:
        found = _contest(locked, match)
        was, were_absent, table = found.score_text, found.absent, found.table
        if not found.is_typed:
            return
        if seen and seen != was:
            raise RefusedError(Refusal.RESULT_CHANGED, result=was)
        found.is_typed = False
        if table and table.winner is not None and not table.annulled_at:
            record(found, table.game.scores, winner=table.winner)
        else:
            record(found, (), winner=None)
        log(locked, director, Verb.TOOK_BACK, found.entry_ids, stage=found.stage, was=was)
        _reinstate(locked, were_absent)
        follow_result(locked, found, director=director, undoes=undoes)


def play_again(*, event: Event, director: User, match: int, undoes: str = "") -> None:
    with changing_games(event, director) as locked:
        found = _contest(locked, match)
        if not found.needs_director:
            raise RefusedError(Refusal.NOT_REFERRED)
        Match.objects.filter(pk=found.pk).update(table=None)
        log(locked, director, Verb.REPLAYED, found.entry_ids, stage=found.stage)
        follow_result(locked, found, director=director, undoes=undoes)


def _record_typed(
    match: Match, names: Sequence[str], points: Sequence[int | None], absent: Collection[int]
) -> None:
    if not set(absent) <= set(match.entry_ids):
        raise RefusedError(Refusal.NO_MATCH)
    came = [number for number, side in enumerate(match.sides) if set(side).isdisjoint(absent)]
    if not came[1:]:
        record_no_show(match, absent)
        return
    totals = [0] * len(match.sides)
    for side, total, start in zip_longest(range(len(totals)), points, match.head_starts):
        if side not in came:
            continue
        if total is None:
            raise RefusedError(Refusal.NO_POINTS)
        if total < (start or 0):
            raise RefusedError(Refusal.BELOW_HEAD_START, name=names[side], start=start)
        totals[side] = total
    if sum(totals[side] == max(totals) for side in came) > 1:
        raise RefusedError(Refusal.LEVEL)
    record(match, totals, winner=totals.index(max(totals)), absent=absent)


def record(
    match: Match, points: Sequence[int], *, winner: int | None, absent: Collection[int] = ()
) -> None:
    """Store a match's result, or clear it if there are no `points`.

    An `absent` entry is withdrawn if it has now missed too many matches.
    """
    match.has_result, match.points, match.winner = bool(points), list(points), winner
    match.absent = sorted(set(absent))
    match.save()
    gone = [pk for pk in match.absent if _no_shows(match.event)[pk] >= NO_SHOWS_TO_WITHDRAW]
    if match.event.entries.filter(pk__in=gone, is_withdrawn=False).update(is_withdrawn=True):
        log(match.event, None, Verb.WITHDREW, gone)


def record_no_show(match: Match, absent: Collection[int]) -> None:
    """Record a match that could not be played. If one side came whole, it wins with no points."""
    came = (number for number, side in enumerate(match.sides) if set(side).isdisjoint(absent))
    record(match, [0] * len(match.sides), winner=next(came, None), absent=absent)


def _reinstate(event: Event, cleared: Collection[int]) -> None:
    """Reinstate entries that were withdrawn because of a no-show that has been corrected."""
    back = [pk for pk in cleared if _no_shows(event)[pk] == NO_SHOWS_TO_WITHDRAW - 1]
    if event.entries.filter(pk__in=back, is_withdrawn=True).update(is_withdrawn=False):
        log(event, None, Verb.CHECKED_IN, back)


def _no_shows(event: Event) -> Counter[int]:
    return Counter(chain(*event.matches.values_list("absent", flat=True)))


def write_on_pad(*, match: Match, change: Callable[[Pad], Pad]) -> None:
    with changing(match.event_id) as event:
        if (found := event.matches.filter(pk=match.pk).first()) is None:
            raise RefusedError(Refusal.PAD_CHANGED)
        if found.has_result:
            raise RefusedError(Refusal.PAD_CLOSED)
        found.pad_rounds = change(pad_of(found)).rounds
        found.save(update_fields=("pad_rounds",))


def _contest(event: Event, match: int) -> Match:
    if (found := event.matches.filter(pk=match).first()) is None or not found.is_contest:
        raise RefusedError(Refusal.NO_MATCH)
    return found
