"""Creating, editing, ending and deleting an event, and its projector's timer and link."""

from datetime import datetime, timedelta, tzinfo

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Club, Event, Format, Season, Venue, Verb
from clubs.models.events import CHOOSE_THEIR_LENGTH
from clubs.refusals import Refusal
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seasons import Seasons
from clubs.services.changes import changing, changing_club, check_director, check_not_over, log
from clubs.services.stages import check_all_results_are_in
from games.models import new_code
from games.services import TableOptions


@transaction.atomic
def create_event(
    *,
    club: Club,
    director: User,
    name: str,
    options: TableOptions,
    format: Format = Format.SWISS,
    venue: Venue = Venue.ONLINE,
    stages: int,
    starts_at: datetime | None = None,
    zone: tzinfo | None = None,
    pairs_itself: bool = False,
    repeats_weekly: bool = False,
    is_outside_season: bool = False,
    seeds: Event | Season | None = None,
) -> Event:
    check_director(club, director)
    made = club.events.create(
        name=name,
        written_by=director,
        format=format,
        venue=venue,
        stages=stages if format in CHOOSE_THEIR_LENGTH else None,
        rule_values=options.rules.as_mapping(),
        clock=options.clock,
        rated=options.rated and venue == Venue.ONLINE,
        pairs_itself=pairs_itself and venue == Venue.ONLINE,
        repeats_weekly=repeats_weekly,
        is_outside_season=is_outside_season,
    )
    with changing(made) as event:
        _set_start(event, starts_at, zone)
        _set_seeds(event, seeds)
        log(event, director, Verb.CREATED)
    return event


def edit_event(
    *,
    event: Event,
    director: User,
    name: str,
    starts_at: datetime | None,
    zone: tzinfo | None = None,
    stages: int | None = None,
    pairs_itself: bool = False,
    repeats_weekly: bool = False,
    is_outside_season: bool = False,
    seeds: Event | Season | None = None,
) -> None:
    with changing(event, director) as locked:
        if stages is not None and stages < locked.paired:
            raise RefusedError(Refusal.FEWER_STAGES, paired=locked.paired)
        if name != locked.name:
            locked.name, locked.written_by = name, director
        if starts_at != locked.starts_at:
            _set_start(locked, starts_at, zone)
            locked.day = None
            locked.entries.update(is_reminded=False)
            if not locked.is_check_in_open:
                locked.entries.update(is_checked_in=False)
        elif not locked.zone:
            _set_start(locked, starts_at, zone)
        if not locked.paired:
            _set_seeds(locked, seeds)
        locked.stages, locked.pairs_itself = stages or locked.stages, pairs_itself
        locked.repeats_weekly, locked.is_outside_season = repeats_weekly, is_outside_season
        log(locked, director, Verb.EDITED)


def _set_start(event: Event, starts_at: datetime | None, zone: tzinfo | None) -> None:
    event.starts_at, event.zone = starts_at, str(zone or timezone.get_current_timezone())
    event.local_time = starts_at.astimezone(event.time_zone).time() if starts_at else None


def _set_seeds(event: Event, seeds: Event | Season | None) -> None:
    if not event.is_knockout:
        return
    event.seed_event = seeds if isinstance(seeds, Event) else None
    event.seed_day = Seasons(event.club).a_day_in(seeds) if isinstance(seeds, Season) else None


def set_timer(*, event: Event, director: User, minutes: int) -> None:
    """Start the projector's timer, or stop it if `minutes` is 0."""
    with changing(event, director) as locked:
        locked.timer_ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
        log(locked, director, Verb.TIMED, minutes=minutes)


def replace_projector_link(*, event: Event, director: User) -> None:
    with changing(event, director) as locked:
        locked.projector_key = new_code()
        log(locked, director, Verb.NEW_LINK)


def finish(*, event: Event, director: User) -> None:
    """End an event early, after the stages that have been played."""
    with changing(event, director) as locked:
        check_not_over(locked)
        check_all_results_are_in(Scoreboard(locked))
        locked.is_stopped = True
        log(locked, director, Verb.FINISHED, stage=locked.paired)


def resume(*, event: Event, director: User) -> None:
    """Carry on with an event that was ended early."""
    with changing(event, director) as locked:
        if locked.is_stopped:
            locked.is_stopped = False
            log(locked, director, Verb.RESUMED)


def delete_event(*, event: Event, director: User) -> None:
    with changing_club(event.club, director):
        if Event.objects.select_for_update().get(pk=event.pk).paired:
            raise RefusedError(Refusal.HAS_STAGES)
        event.delete()
