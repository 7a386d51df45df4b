"""What a result's form starts with: what was just typed into it and refused, or else the score."""

from django import template
from django.http import QueryDict

from clubs.forms.desk import SIDE_FIELDS
from clubs.presenters.rows import Row, Side

register = template.Library()


@register.filter
def boxes(row: Row, typed: QueryDict | str) -> list[tuple[str, Side, object]]:
    """The name, the side and the value of each box for points."""
    named, sent = zip(SIDE_FIELDS, row.sides, strict=False), _sent_from(row, typed)
    if sent:
        return [(name, side, sent.get(name, "")) for name, side in named]
    return [(name, side, "" if side.points is None else side.points) for name, side in named]


@register.filter
def absent(row: Row, typed: QueryDict | str) -> list[int]:
    if sent := _sent_from(row, typed):
        return [pk for pk in row.match.entry_ids if str(pk) in sent.getlist("absent")]
    return list(row.match.absent)


def _sent_from(row: Row, typed: QueryDict | str) -> QueryDict | None:
    """The posted form, if it was this match's and the score pad has not moved on since."""
    if isinstance(typed, QueryDict) and typed.get("match") == str(row.match.pk):
        return typed if typed.get("pad") == row.pad else None
    return None
