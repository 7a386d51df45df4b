"""An event in words: its tags, the names of its stages, and the reason for a rank."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from clubs.models import Event
from clubs.standings import Standing
from games.models import clock_name
from games.presenters import MINUS, rounds_tag, rule_tags


def event_tags(event: Event) -> list[str]:
    rules, tags = event.rules, [event.get_venue_display(), event.get_format_display()]
    tags += [_("Pairs")] * event.has_pairs + [_("Tables of three or four")] * event.has_open_tables
    rounds = rounds_tag(rules.round_limit) if rules.round_limit else ""
    tags += _length(event, rounds) + [tag for tag in rule_tags(rules) if tag != rounds]
    if event.is_online:
        clock = _("%(time)s a turn") % {"time": clock_name(event.clock)}
        tags += [
            clock if event.clock else _("No clock"),
            _("Rated") if event.rated else _("Unrated"),
        ]
    tags += [_("Not in the season’s table")] * event.is_outside_season
    return tags + [_("Ended early")] * event.is_stopped


def _length(event: Event, rounds: str) -> list[str]:
    """One tag for both numbers, because two numbers side by side read as a contradiction."""
    count = event.chosen_stages
    if not count:
        return [_("Matches of %(rounds)s") % {"rounds": rounds}] if rounds else []
    if rounds:
        line = ngettext("%(count)d match of %(rounds)s", "%(count)d matches of %(rounds)s", count)
    else:
        line = ngettext("%(count)d match", "%(count)d matches", count)
    return [line % {"count": count, "rounds": rounds}]


def stage_name(event: Event, stage: int) -> str:
    if not event.stages:
        return _("Match %(stage)d") % {"stage": stage}
    closing = [_("Final"), _("Semi-finals"), _("Quarter-finals")] if event.is_knockout else []
    if event.stages - stage < len(closing):
        return closing[event.stages - stage]
    return _("Match %(stage)d of %(stages)d") % {"stage": stage, "stages": event.stages}


def rank_reason(row: Standing, above: Standing | None, below: Standing | None) -> str:
    """Why a row is behind the row above it or, for the top row, ahead of the row below."""
    other, tie_break = (above, above.ahead_by) if above else (below, row.ahead_by)
    if other is None or not (row.played or other.played):
        return ""
    if not tie_break:
        return _("Level with the row above.") if above else _("Level with the row below.")
    measures = {
        "wins": _("wins"),
        "difference": _("points difference"),
        "opponents_wins": _("opponents’ wins"),
    }
    if tie_break not in measures:
        behind = _("Out of the knockout.") if row.took_part else _("Has not played a match.")
        return behind if above else ""
    line = (
        _("Behind the row above on %(measure)s: %(own)s to %(other)s.")
        if above
        else _("Ahead of the row below on %(measure)s: %(own)s to %(other)s.")
    )
    own, theirs = (str(getattr(one, tie_break)).replace("-", MINUS) for one in (row, other))
    return line % {"measure": measures[tie_break], "own": own, "other": theirs}
