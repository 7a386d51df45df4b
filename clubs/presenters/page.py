"""What an event's page shows. Its long lists are cut short, and have pages of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from clubs.models import Change, Entry, Event, Season, Verb
from clubs.presenters.bracket import MOST_COLUMNS, Column, bracket
from clubs.presenters.rows import Row, rows_of
from clubs.presenters.words import event_tags, rank_reason, stage_name
from clubs.selectors.scoreboard import Scoreboard
from clubs.selectors.seasons import Seasons
from clubs.selectors.seeds import ranked_field, seed_source
from clubs.services.stages import has_begun
from clubs.standings import Standing

SHOWN_STANDINGS = 64
SHOWN_TABLES = 32
SHOWN_FORMS = 16
SHOWN_CHANGES = 8

LogLine = tuple[datetime, object, str]
"""When a change was made, who made it, and what it was."""


class Line(NamedTuple):
    entry: Entry
    standing: Standing
    why: str


@dataclass
class EventPage:
    event: Event

    @cached_property
    def board(self) -> Scoreboard:
        return Scoreboard(self.event)

    @property
    def tags(self) -> list[str]:
        return event_tags(self.event)

    @cached_property
    def seed_source(self) -> Event | Season | None:
        return seed_source(self.event)

    @cached_property
    def season(self) -> Season:
        return Seasons(self.event.club).of_event(self.event)

    @property
    def stage_name(self) -> str:
        return stage_name(self.event, self.board.stage_in_play)

    @property
    def stages(self) -> list[tuple[int, str]]:
        return [(n, stage_name(self.event, n)) for n in range(1, self.event.paired + 1)]

    def rows(self, stage: int) -> list[Row]:
        return rows_of(self.board, self.board.stage(stage))

    @cached_property
    def current(self) -> list[Row]:
        return self.rows(self.board.stage_in_play)

    @property
    def first_rows(self) -> list[Row]:
        # Those who have no opponent come last, and a few of them do not make the list too long.
        is_long = len([row for row in self.current if row.match.is_contest]) > SHOWN_TABLES
        return self.current[: SHOWN_TABLES if is_long else 2 * SHOWN_TABLES]

    @cached_property
    def standings(self) -> list[Line]:
        rows = self.board.standings
        if self.event.is_seeded and not self.event.paired:
            seeds = {pk: seed for seed, pk in enumerate(ranked_field(self.board))}
            rows = sorted(rows, key=lambda row: seeds.get(row[0].pk, len(seeds)))
        around = [None, *(standing for _entry, standing in rows), None]
        return [
            Line(entry, standing, rank_reason(standing, around[place], around[place + 2]))
            for place, (entry, standing) in enumerate(rows)
        ]

    @property
    def first_standings(self) -> list[Line]:
        return self.standings[:SHOWN_STANDINGS]

    @cached_property
    def bracket(self) -> list[Column]:
        return bracket(self.board) if self.event.has_bracket else []

    @property
    def bracket_has_this_stage(self) -> bool:
        stages_left = (self.event.stages or 0) - self.board.stage_in_play
        return bool(self.bracket) and stages_left < MOST_COLUMNS

    def log(self, changes: Iterable[Change]) -> list[LogLine]:
        lines: list[LogLine] = []
        for change in changes:
            entries = ", ".join(
                str(self.board.entries.get(pk, "")) for pk in change.facts["entries"]
            )
            words = str(Verb(change.verb).label) % (change.facts | {"entries": entries})
            lines.append((change.created_at, change.director or _("Automatic"), words))
        return lines

    @property
    def last_changes(self) -> list[LogLine]:
        latest = self.event.changes.select_related("director").order_by("-pk")
        return self.log(latest[:SHOWN_CHANGES])

    # The director's desk.

    @cached_property
    def to_decide(self) -> list[Row]:
        """The matches that wait for a result from the director."""
        rows = rows_of(self.board, self.board.missing)
        return [row for row in rows if row.match.needs_director or not self.event.is_online]

    @property
    def first_to_decide(self) -> list[Row]:
        return self.to_decide[:SHOWN_FORMS]

    @property
    def just_given(self) -> Row | None:
        """The match just scored, if that was the directors' last change, so it can be undone."""
        last = self.event.changes.exclude(director=None).order_by("pk").last()
        if last is None or last.verb != Verb.SCORED:
            return None
        stage = self.board.stage(last.facts["stage"])
        given = [match for match in stage if match.entry_ids == last.facts["entries"]]
        return next((row for row in rows_of(self.board, given) if row.match.is_typed), None)

    @property
    def has_results(self) -> bool:
        return any(match.has_result for match in self.board.contests)

    @property
    def is_pairing_open(self) -> bool:
        """Whether the last stage's pairing can still be undone or changed."""
        is_last = self.board.stage_in_play == self.event.paired
        return is_last and bool(self.current) and not has_begun(row.match for row in self.current)

    @property
    def will_pair_itself(self) -> bool:
        is_timed = bool(self.event.paired or self.event.starts_at)
        return self.event.pairs_itself and is_timed and self.board.has_enough_to_pair
