from datetime import date
from typing import Any

from django.http import Http404, HttpRequest
from ninja import Field, Router, Schema

from api.callers import ANYONE, TOKEN_IS_OPTIONAL
from api.errors import DOCUMENTED
from puzzles.selectors import attempt_at, todays_puzzle

router = Router(tags=["puzzles"])


class Puzzle(Schema):
    code: str
    day: date
    record: dict[str, Any] = Field(description="It stops at the solver's turn.")


@router.get(
    "/puzzles/daily",
    response={200: Puzzle, **DOCUMENTED},
    auth=ANYONE,
    openapi_extra=TOKEN_IS_OPTIONAL,
)
def daily(request: HttpRequest) -> Puzzle:
    """The puzzle of the day in UTC, without its solution."""
    if (found := todays_puzzle()) is None or found.day is None:
        raise Http404
    return Puzzle(
        code=found.code, day=found.day, record=attempt_at(found, None).record.as_mapping()
    )
