"""Reading an event's results and standings, and a club's season table and ratings."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from accounts.models import User
from clubs.models import Club, Entry, Event, Match, Result
from clubs.roster import name_key
from clubs.standings import Played, Standing, standings
from games.models import Rating
from games.selectors import unlisted_players

LISTED_RATINGS = 100


@dataclass
class Scoreboard:
    """An event's entries, results and standings, each computed once and then cached."""

    event: Event

    @cached_property
    def entries(self) -> dict[int, Entry]:
        return {entry.pk: entry for entry in self.event.entries.select_related("player", "partner")}

    @cached_property
    def played(self) -> list[Played]:
        rows = self.event.matches.exclude(result__in=("", Result.REST)).values_list(
            "first", "second", "result", F("first_points") - F("second_points"), "is_no_show"
        )
        return [
            Played(first, second, first, lead, is_no_show)
            if result == Result.FIRST
            else Played(
                first, second, second if result == Result.SECOND else None, -lead, is_no_show
            )
            for first, second, result, lead, is_no_show in rows
        ]

    @cached_property
    def standings(self) -> list[tuple[Entry, Standing]]:
        """The standings, without any entry that withdrew before it had a result."""
        withdrawn = {pk for pk, entry in self.entries.items() if entry.is_withdrawn}
        unlisted = withdrawn.difference(*((match.first, match.second) for match in self.played))
        gone = self.entries if self.event.ended_at else withdrawn
        rows = standings(sorted(self.entries.keys() - unlisted), self.played, gone=gone)
        return [(self.entries[row.entry], row) for row in rows]

    @property
    def field(self) -> list[int]:
        """The entries to pair in the next stage, best first. Ties are ordered by a seeded draw."""
        ready = [pk for pk, e in self.entries.items() if e.is_checked_in and not e.is_withdrawn]
        Random(f"{self.event.code} {self.event.paired}").shuffle(ready)
        ranks = {entry.pk: row.rank for entry, row in self.standings}
        return sorted(ready, key=ranks.__getitem__)

    @property
    def met(self) -> set[frozenset[int]]:
        return {frozenset((first, second)) for first, second, *_ in self.played if second}

    @property
    def winners(self) -> list[Entry]:
        return [entry for entry, row in self.standings if row.rank == 1 and row.wins]

    def matches(self, **which: object) -> list[Match]:
        found = list(self.event.matches.filter(**which).select_related("table"))
        for match in found:
            match.first, match.second = (
                self.entries[match.first_id],
                self.entries.get(match.second_id or 0),
            )
        return found

    def as_mapping(self) -> dict[str, Any]:
        """The event as `event.json` and the API give it."""
        stages = [
            [
                {
                    "id": match.pk,
                    "sides": [str(match.first), match.second and str(match.second)],
                    "points": match.points,
                    "table": match.table and match.table.code,
                }
                for match in matches
            ]
            for _stage, matches in groupby(self.matches(), lambda match: match.stage)
        ]
        table = [
            {"rank": row.rank, "name": str(entry), "wins": row.wins, "difference": row.difference}
            for entry, row in self.standings
        ]
        return {"stages": stages, "standings": table}


def entries_of(player: User) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(player=player) | Q(partner=player))


def coming(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(ended_at=None).order_by(F("starts_at").asc(nulls_first=True), "pk")


class SeasonRow(NamedTuple):
    name: str
    events: int
    wins: int
    difference: int


def season_table(boards: Iterable[Scoreboard]) -> list[SeasonRow]:
    """Each person's totals over the events, matched by name. A pair's results count for both."""
    names, sums = {}, Counter[tuple[str, str]]()
    for board in boards:
        for entry, row in board.standings:
            for name in entry.people if row.took_part else ():
                names[key := name_key(name)] = name
                sums.update({(key, "events"): 1, (key, "wins"): row.wins})
                sums[key, "difference"] += row.difference
    rows = (
        SeasonRow(n, *(sums[key, f] for f in SeasonRow._fields[1:])) for key, n in names.items()
    )
    return sorted(rows, key=lambda row: (-row.wins, -row.difference, row.name))


def members_ratings(club: Club, pool: str) -> QuerySet[Rating]:
    theirs = Rating.objects.filter(
        pool=pool, games__gt=0, player__in=club.current_members.values("player")
    )
    listed = theirs.exclude(player__in=unlisted_players()).select_related("player")
    return listed.order_by("-shown", "player")[:LISTED_RATINGS]
