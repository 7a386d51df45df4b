"""Creating, editing, finishing and deleting an event, and its projector's timer and link."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Club, Event, Format, Venue, Verb
from clubs.refusals import Refusal
from clubs.services.changes import changing, check_director, check_not_over, log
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
    pairs_itself: bool = False,
) -> Event:
    check_director(club, director)
    event = club.events.create(
        name=name,
        written_by=director,
        format=format,
        venue=venue,
        stages=stages if format == Format.SWISS else None,
        rule_values=options.rules.as_mapping(),
        clock=options.clock,
        rated=options.rated and venue == Venue.ONLINE,
        starts_at=starts_at,
        pairs_itself=pairs_itself and venue == Venue.ONLINE,
    )
    log(event, director, Verb.CREATED)
    return event


def edit_event(
    *,
    event: Event,
    director: User,
    name: str,
    starts_at: datetime | None,
    stages: int | None = None,
    pairs_itself: bool = False,
) -> None:
    with changing(event, director) as locked:
        if stages is not None and stages < locked.paired:
            raise RefusedError(Refusal.FEWER_STAGES, paired=locked.paired)
        if name != locked.name:
            locked.name, locked.written_by = name, director
        if starts_at != locked.starts_at:
            locked.starts_at = starts_at
            locked.entries.update(is_reminded=False)
            if not locked.is_check_in_open:
                locked.entries.update(is_checked_in=False)
        locked.stages, locked.pairs_itself = stages or locked.stages, pairs_itself
        log(locked, director, Verb.EDITED)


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
        check_all_results_are_in(locked)
        locked.stages = locked.paired
        log(locked, director, Verb.FINISHED, stage=locked.paired)


@transaction.atomic
def delete_event(*, event: Event, director: User) -> None:
    check_director(event.club, director)
    if Event.objects.select_for_update().get(pk=event.pk).paired:
        raise RefusedError(Refusal.HAS_STAGES)
    event.delete()
