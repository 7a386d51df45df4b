"""An event's entries, matches and standings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, groupby
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects

from clubs.models import Entry, Event, Format, Match
from clubs.pad import Pad
from clubs.pairing import knockout
from clubs.pairing.drive import AT_A_TABLE
from clubs.standings import KNOCKOUT_TIE_BREAKS, TIE_BREAKS, Played, Standing, standings
from games.rules import DUEL_SEATS


@dataclass
class Scoreboard:
    """Reads an event once. Make a new one after changing the event."""

    event: Event

    def __post_init__(self) -> None:
        # The matches are read first, so that an entry added meanwhile is never missing from them.
        self.matches = list(self.event.matches.all())
        self.entries = _with_people(self.event.entries.all())

    def stage(self, number: int) -> list[Match]:
        return [match for match in self.matches if match.stage == number]

    @property
    def contests(self) -> list[Match]:
        return [match for match in self.matches if match.is_contest]

    @property
    def missing(self) -> list[Match]:
        return [match for match in self.matches if not match.has_result]

    @property
    def stage_in_play(self) -> int:
        """The last stage, unless a correction has sent a knockout back to an earlier one."""
        waiting = self.missing if self.event.is_knockout else []
        return min((match.stage for match in waiting), default=self.event.paired)

    @property
    def met(self) -> set[frozenset[int]]:
        return {frozenset(match.entry_ids) for match in self.contests}

    @cached_property
    def paired_ids(self) -> set[int]:
        return set(chain(*(match.entry_ids for match in self.matches)))

    @cached_property
    def standings(self) -> list[tuple[Entry, Standing]]:
        """The standings, without any entry that withdrew before it had a result."""
        played = [
            Played(match.sides, match.points, match.winner, match.absent)
            for match in self.matches
            if match.points
        ]
        withdrawn = {pk for pk, entry in self.entries.items() if entry.is_withdrawn}
        listed = self.entries.keys() - withdrawn.difference(*chain(*(m.sides for m in played)))
        if self.event.is_knockout and self.matches:
            listed &= self.paired_ids
        # A knockout that ran to its end can be won by byes alone.
        byes_stand = self.event.is_knockout and not self.event.is_stopped
        rows = standings(
            sorted(listed),
            played,
            gone=self.entries if self.event.ended_at and not byes_stand else withdrawn,
            playing=[
                pk for m in self.matches if m.sides[1:] and not m.points for pk in m.entry_ids
            ],
            tie_breaks=KNOCKOUT_TIE_BREAKS if self.event.is_knockout else TIE_BREAKS,
        )
        return [(self.entries[row.entry], row) for row in rows]

    @property
    def winners(self) -> list[Entry]:
        """The entries in first place. A knockout is won only by winning its final."""
        needed = (self.event.stages or 1) if self.event.is_knockout else 1
        return [entry for entry, row in self.standings if row.rank == 1 and row.wins >= needed]

    @property
    def field(self) -> list[int]:
        """The entries to pair in the next stage."""
        rows = self.standings
        if self.event.is_knockout:
            rows = [(entry, row) for entry, row in rows if row.is_unbeaten]
        return [entry.pk for entry, _row in rows if entry.is_ready]

    @property
    def has_enough_to_pair(self) -> bool:
        fewest = AT_A_TABLE if self.event.format == Format.DRIVE else DUEL_SEATS
        return len(self.field) >= (1 if self.event.has_bracket else fewest)

    def going_through(self, stage: int) -> knockout.Slots:
        """Who is in each slot after a knockout's stage. A winner who has withdrawn is left out."""
        winners = ((match.slot, pk) for match in self.stage(stage) for pk in match.winner_ids)
        return knockout.next_stage({n: pk for n, pk in winners if self.entries[pk].is_ready})

    def side_names(self, match: Match) -> list[str]:
        return _side_names(match, self.entries)

    def as_mapping(self) -> dict[str, Any]:
        """The event as `event.json` and the API give it."""
        prefetch_related_objects(self.matches, "table")
        stages = groupby(self.matches, lambda match: match.stage)
        return {
            "stages": [list(map(self._match_mapping, matches)) for _stage, matches in stages],
            "standings": [
                {"rank": row.rank, "name": str(one), "wins": row.wins, "difference": row.difference}
                for one, row in self.standings
            ],
        }

    def _match_mapping(self, match: Match) -> dict[str, Any]:
        # Programs expect a second side, even where there is no opponent.
        lacking = not match.is_contest
        return {
            "id": match.pk,
            "sides": [*self.side_names(match), *[None] * lacking],
            "people": [[n for pk in side for n in self.entries[pk].names] for side in match.sides],
            "points": [*match.points, *[0] * lacking] if match.points else None,
            "table": match.table and match.table.code,
        }


def pad_of(match: Match, entries: Mapping[int, Entry] | None = None) -> Pad:
    """A match's score pad. Give the event's `entries` if they have been read already."""
    entries = entries or entries_in(match)
    return Pad(_side_names(match, entries), match.event.rules, match.pad_rounds, match.head_starts)


def entries_in(match: Match) -> dict[int, Entry]:
    return _with_people(match.event.entries.filter(pk__in=match.entry_ids))


def _side_names(match: Match, entries: Mapping[int, Entry]) -> list[str]:
    return [" & ".join(str(entries[pk]) for pk in side) for side in match.sides]


def _with_people(entries: QuerySet[Entry]) -> dict[int, Entry]:
    return {one.pk: one for one in entries.select_related("person__player", "partner__player")}
