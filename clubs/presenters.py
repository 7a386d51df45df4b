"""What an event's page shows: its tags, matches, standings and log."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Entry, Event, Format, Match, Result, Verb
from clubs.selectors import Scoreboard
from clubs.services.changes import EVENT_JOB
from clubs.services.results import pad_of
from clubs.standings import Standing
from games.models import Status, clock_name
from games.presenters import MINUS, rule_tags
from realtime.jobs import waiting_jobs

LOG_LINES_SHOWN = 200


class Row(NamedTuple):
    match: Match
    points: list[int] | None
    """The match's final points or, until it has a result, the score of its game or score pad."""
    note: str

    @property
    def pad(self) -> str:
        """The totals on the match's pad."""
        return pad_of(self.match, self.match.event).score_text


class Line(NamedTuple):
    entry: Entry
    standing: Standing
    why: str


def event_tags(event: Event) -> list[str]:
    tags = [event.get_venue_display(), event.get_format_display()]
    if event.format == Format.SWISS:
        tags.append(
            ngettext("%(count)d stage", "%(count)d stages", event.stages or 0)
            % {"count": event.stages}
        )
    tags += [_("Pairs")] * event.rules.teams + rule_tags(event.rules)
    if event.is_online:
        clock = _("%(time)s a turn") % {"time": clock_name(event.clock)}
        tags += [
            clock if event.clock else _("No clock"),
            _("Rated") if event.rated else _("Unrated"),
        ]
    return tags


@dataclass
class EventPage:
    event: Event
    logged: int | None = LOG_LINES_SHOWN

    @cached_property
    def board(self) -> Scoreboard:
        return Scoreboard(self.event)

    @property
    def tags(self) -> list[str]:
        return event_tags(self.event)

    @property
    def will_pair_itself(self) -> bool:
        job = waiting_jobs(EVENT_JOB).filter(subject=self.event.code)
        return self.event.pairs_itself and job.exists()

    def rows(self, **which: object) -> list[Row]:
        return [self._row(match) for match in self.board.matches(**which)]

    @cached_property
    def current(self) -> list[Row]:
        return self.rows(stage=self.event.paired)

    @property
    def missing(self) -> list[Row]:
        return self.rows(result="")

    @property
    def just_given(self) -> Row | None:
        """The match just scored, if that was the directors' last change, so it can be undone."""
        last = self.event.changes.exclude(director=None).order_by("pk").last()
        if last is None or last.verb != Verb.SCORED:
            return None
        rows = self.rows(stage=last.facts["stage"], first=last.facts["entries"][0], is_typed=True)
        return next(iter(rows), None)

    @property
    def earlier(self) -> list[tuple[int, list[Row]]]:
        rows = self.rows(stage__lt=self.event.paired)
        return [(n, list(each)) for n, each in groupby(rows, lambda row: row.match.stage)][::-1]

    @cached_property
    def standings(self) -> list[Line]:
        rows = self.board.standings
        below = [standing for _entry, standing in rows[1:]]
        return [
            Line(*row, _tie_break(row[1], b)) for row, b in zip(rows, [*below, None], strict=False)
        ]

    @cached_property
    def log(self) -> Sequence[tuple[datetime, object, str]]:
        lines = []
        for change in self.event.changes.select_related("director").order_by("-pk")[: self.logged]:
            entries = ", ".join(str(self.board.entries[pk]) for pk in change.facts["entries"])
            words = str(Verb(change.verb).label) % (change.facts | {"entries": entries})
            lines.append((change.created_at, change.director or _("Automatic"), words))
        return lines

    def _row(self, match: Match) -> Row:
        if not match.result:
            return self._unfinished(match)
        if match.second is None:
            return Row(match, None, self._unopposed(match))
        if match.is_no_show:
            absent = ", ".join(str(self.board.entries[pk]) for pk in match.absent_ids)
            return Row(match, None, _("No-show: %(names)s") % {"names": absent})
        lead = match.first_points - match.second_points
        is_on_points = lead > 0 if match.result == Result.FIRST else lead < 0
        return Row(match, match.points, "" if is_on_points else _("By forfeit"))

    def _unopposed(self, match: Match) -> str:
        if match.result == Result.REST:
            return _("Sits out")
        counts = any(row.took_part for entry, row in self.board.standings if entry == match.first)
        return (
            _("No opponent (a bye): counts as a win by 0 points")
            if counts
            else _(
                "No opponent (a bye): not a win, because they missed a match or withdrew, and "
                "never played"
            )
        )

    def _unfinished(self, match: Match) -> Row:
        if match.needs_director:
            return Row(match, None, _("Called off, or result cancelled: the director decides"))
        if match.table and match.table.status == Status.PLAYING:
            return Row(match, list(match.table.game.scores), _("Playing"))
        if match.pad_rounds:
            pad = pad_of(match, self.event)
            return Row(match, pad.totals, _("To be confirmed") if pad.winner else _("Playing"))
        return Row(match, None, _("Waiting for its players") if self.event.is_online else "")


def _tie_break(row: Standing, below: Standing | None) -> str:
    """Explain the tie-break between a row and the row below. Empty if wins separate them."""
    if below is None or not (row.played or below.played) or row.ahead_by == "wins":
        return ""
    if not row.ahead_by:
        return _("Tied with the entry below")
    if row.ahead_by == "took_part":
        return _("Ahead of the entry below, who has not played")
    lines = {
        "difference": _("Ahead of the entry below on points difference: %(own)s to %(other)s"),
        "opponents_wins": _("Ahead of the entry below on opponents’ wins: %(own)s to %(other)s"),
    }
    own, other = (str(getattr(r, row.ahead_by)).replace("-", MINUS) for r in (row, below))
    return lines[row.ahead_by] % {"own": own, "other": other}
