from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema

from accounts.refusals import RefusedError
from api.callers import ANYONE, TOKEN_IS_OPTIONAL, caller
from api.errors import DOCUMENTED, Refusal
from clubs import models
from clubs.selectors.scoreboard import Scoreboard

router = Router(tags=["events"])


class Match(Schema):
    id: int
    sides: list[str | None]
    people: list[list[str]]
    points: list[int] | None
    table: str | None


class Standing(Schema):
    rank: int
    name: str
    wins: int
    difference: int


class Event(Schema):
    name: str
    stages: list[list[Match]]
    standings: list[Standing]


@router.get(
    "/events/{slug:code}",
    response={200: Event, **DOCUMENTED},
    auth=ANYONE,
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def event(request: HttpRequest, code: str) -> dict[str, Any]:
    """An event's stages and standings. For a private club's event, send a member's token."""
    found, reader = get_object_or_404(models.Event, code=code), caller(request)
    if not (found.club.is_open or (reader and found.club.member(reader))):
        raise RefusedError(Refusal.PRIVATE)
    return {"name": found.name, **Scoreboard(found).as_mapping()}
