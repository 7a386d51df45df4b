"""Setting and deleting a club's seasons. Neither changes any event."""

from datetime import date

from accounts.models import User
from accounts.refusals import RefusedError
from clubs.models import Club, Season
from clubs.refusals import Refusal
from clubs.services.changes import changing_club

MOST_SEASONS = 100


def save_season(
    *,
    season: Season,
    director: User,
    name: str,
    first_day: date,
    last_day: date,
    best_nights: int | None = None,
) -> None:
    """Store a new season, or change a stored one. No two seasons may share a day."""
    with changing_club(season.club, director) as club:
        others = club.seasons.exclude(pk=season.pk)
        if last_day < first_day:
            raise RefusedError(Refusal.ENDS_BEFORE_START)
        if clash := others.filter(first_day__lte=last_day, last_day__gte=first_day).first():
            raise RefusedError(Refusal.SEASONS_OVERLAP, name=clash.name)
        if others.count() >= MOST_SEASONS:
            raise RefusedError(Refusal.TOO_MANY_SEASONS, limit=MOST_SEASONS)
        if name != season.name:
            Club.objects.filter(pk=club.pk).update(written_by=director)
        season.name, season.best_nights = name, best_nights
        season.first_day, season.last_day = first_day, last_day
        season.save()


def delete_season(*, season: Season, director: User) -> None:
    with changing_club(season.club, director):
        season.delete()
