"""Making next week's event from this week's, at a director's press or by itself."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone

from accounts.models import User
from clubs.models import Event, Verb
from clubs.models.events import MOST_ENTRIES
from clubs.selectors.scoreboard import Scoreboard
from clubs.services.attendance import can_play
from clubs.services.changes import changing, changing_club, log
from clubs.services.entries import new_entry, store_entries

WEEK = timedelta(weeks=1)
A_NIGHT = timedelta(hours=12)
"""A night with real tiles can still be made this long after it should have started."""
MOST_UNPLAYED_WEEKS = 4
"""A weekly event stops repeating after this many in a row that nobody played."""
COPIED = (
    *("name", "written_by", "format", "venue", "rule_values", "clock", "rated", "pairs_itself"),
    *("is_outside_season", "seed_event", "seed_day"),
)


def repeat_event(*, event: Event, director: User | None) -> Event:
    """Make next week's event, with the same options and people, unless one is waiting already."""
    with changing_club(event.club, director):
        while (made := _repeat_of(event)) and (made.paired or made.ended_at):
            event = made
        with changing(event) as last:
            with changing(made or _copy(last)) as following:
                if made is None:
                    log(following, director, Verb.CREATED)
                    _enter_the_same_people(last, following)
                following.repeats_weekly |= last.repeats_weekly
            last.repeats_weekly = False
    return following


def repeat_weekly(event: Event) -> None:
    """Make the next event of a weekly series, unless the club seems to have stopped playing it."""
    unplayed, earlier = 0, event
    while not earlier.paired and unplayed < MOST_UNPLAYED_WEEKS:
        unplayed += 1
        if earlier.follows is None:
            break
        earlier = earlier.follows
    if unplayed < MOST_UNPLAYED_WEEKS:
        repeat_event(event=event, director=None)
        return
    with changing(event) as locked:
        locked.repeats_weekly = False
        log(locked, None, Verb.LAPSED, weeks=unplayed)


def _repeat_of(event: Event) -> Event | None:
    return Event.objects.filter(follows=event).first()


def _copy(event: Event) -> Event:
    made = Event(club=event.club, follows=event, zone=str(event.time_zone))
    for name in COPIED:
        setattr(made, name, getattr(event, name))
    made.stages = event.chosen_stages
    if event.starts_at:
        start = event.starts_at.astimezone(made.time_zone)
        made.local_time = event.local_time or start.time()
        made.starts_at = _next_start(
            event, datetime.combine(start, made.local_time, made.time_zone)
        )
    made.save()
    return made


def _next_start(event: Event, start: datetime) -> datetime:
    """The same local time in the first later week whose night is not over."""
    passed = timezone.now() - (timedelta() if event.is_online else A_NIGHT)
    passed = max(passed, event.ended_at or passed)
    # Adding to a local time keeps the hour on the clock, whatever daylight saving does.
    start += WEEK
    while start <= passed:
        start += WEEK
    return start.astimezone(UTC)


def _enter_the_same_people(last: Event, following: Event) -> None:
    """Enter those who were in the standings. Online, someone who withdrew has to enter again."""
    members = set(last.club.current_members.values_list("player", flat=True))
    entries = sorted((entry for entry, _row in Scoreboard(last).standings), key=lambda one: one.pk)
    again = [
        new_entry(following, entry.people)
        for entry in entries
        if can_play(following, entry.people, members)
        and not (last.is_online and entry.is_withdrawn)
    ]
    for entry in again:
        entry.is_checked_in = not (following.is_live and following.starts_at)
    if again := again[: MOST_ENTRIES[following.format]]:
        log(following, None, Verb.ENTERED, store_entries(following, again))
