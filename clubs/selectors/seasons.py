"""A club's seasons, and the table of one season."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Case, QuerySet, When
from django.utils import timezone

from clubs.models import Club, Entry, Event, Person, Season
from clubs.season import Night, Total, season_totals
from clubs.selectors.people import by_name


class Seasons:
    """The seasons that a club has set. A day outside all of them belongs to its calendar year."""

    def __init__(self, club: Club) -> None:
        self.club = club
        self.stored = list(club.seasons.all())
        # A final stays with the season that seeded it, even if it is played after the last day.
        final = When(is_outside_season=True, seed_day__isnull=False, then="seed_day")
        played = club.events.exclude(ended_at=None).exclude(paired=0)
        self.played = played.alias(season_day=Case(final, default="day"))

    def of(self, day: date) -> Season:
        if found := next((season for season in self.stored if season.has(day)), None):
            return found
        first, last = date(day.year, 1, 1), date(day.year, 12, 31)
        return Season(club=self.club, name=str(day.year), first_day=first, last_day=last)

    def of_event(self, event: Event) -> Season:
        """The season that has an event, by the same rule as `played`, even before it has ended."""
        seed_day = event.seed_day if event.is_outside_season else None
        return self.of(seed_day or event.shown_day)

    @cached_property
    def _days(self) -> list[date]:
        counted = self.played.filter(is_outside_season=False)
        return sorted(filter(None, counted.values_list("day", flat=True).distinct()))

    @cached_property
    def listed(self) -> list[Season]:
        """Every stored season, and every calendar year that has results. The latest is first."""
        found = {season.key: season for season in (*self.stored, *map(self.of, self._days))}
        return sorted(found.values(), key=lambda season: season.first_day, reverse=True)

    @cached_property
    def current(self) -> Season:
        """Today's season or, between seasons, the last one that was played."""
        today = timezone.localdate()
        if not self.listed or self.of(today).key in {season.key for season in self.listed}:
            return self.of(today)
        past = [day for day in self._days if day <= today]
        return self.of(past[-1]) if past else self.listed[-1]

    def a_day_in(self, season: Season) -> date:
        """A day that stands for a season, and is likely to stay in it if its dates are changed."""
        played = [day for day in self._days if self.of(day).key == season.key]
        return played[0] if played else season.first_day + (season.last_day - season.first_day) / 2

    def table(self, key: str | None = None) -> "SeasonTable":
        """The table of the season with this key, or else of the current season."""
        return self.table_of(next((one for one in self.listed if one.key == key), self.current))

    def table_of(self, season: Season) -> "SeasonTable":
        events = self.played.filter(season_day__range=(season.first_day, season.last_day))
        for other in () if season.pk else self.stored:
            events = events.exclude(season_day__range=(other.first_day, other.last_day))
        return SeasonTable(season, events.order_by("-day", "-pk"))


@dataclass
class SeasonTable:
    season: Season
    events: QuerySet[Event]
    """The events that ended in the season, the latest first. Some may be left out of the table."""

    @property
    def counted(self) -> QuerySet[Event]:
        return self.events.filter(is_outside_season=False)

    @cached_property
    def rows(self) -> list[tuple[Person, Total]]:
        """Each person's totals, the best first. A pair's results count for both."""
        entries = Entry.objects.filter(event__in=self.counted).exclude(rank=None)
        found = entries.order_by("event__day", "event").values_list(
            "person", "partner", "event", "rank", "wins", "difference"
        )
        nights = [Night(pk, *row[2:]) for row in found for pk in row[:2] if pk]  # type: ignore[arg-type]
        people = {person.pk: person for person in by_name(self.season.club.people.all())}
        totals = {one.person: one for one in season_totals(nights, best=self.season.best_nights)}
        rows = [(person, totals[pk]) for pk, person in people.items() if pk in totals]
        return sorted(rows, key=lambda row: row[1].rank)
