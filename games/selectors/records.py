"""A table's record as the site exports it, and how another record compares with that."""

from enum import StrEnum
from typing import Any

from django.conf import settings
from django.utils import translation

from games.models import Outcome, Table
from games.models.tables import LIVE
from games.rules import Game, Record


class Agreement(StrEnum):
    """How a valid record compares with the game that was played on this site."""

    SAME = "same"
    PART = "part"
    DIFFERENT = "different"


def recorded_names(table: Table) -> list[str]:
    """The seats' names for a record. Guests and bots are named in English for every reader."""
    with translation.override(settings.LANGUAGE_CODE):
        return [
            s.player.username if s.player and s.player.is_bot else s.name for s in table.occupants
        ]


def exported_record(table: Table) -> dict[str, Any]:
    record = table.transcript.record(
        game_is_over=not table.is_live, closing_secret=table.closing_secret
    )
    return record.as_mapping() | {
        "code": table.code,
        "names": recorded_names(table),
        "bots": [s.number for s in table.occupants if s.is_built_in_bot or s.is_bot_account],
        "created": table.created_at.isoformat(timespec="seconds"),
        "ended": table.ended_at and table.ended_at.isoformat(timespec="seconds"),
        "result": _result(table),
    }


def ended_table(record: Record) -> Table | None:
    """The ended table that a record belongs to, found by its code or else by its commitment.

    The commitment finds the table even if the code was removed from the record. Live tables are
    never returned, since comparing records would confirm guesses about their hidden tiles.
    """
    ended = Table.objects.exclude(status__in=LIVE)
    if record.code and (table := ended.filter(code=record.code).first()):
        return table
    return ended.filter(commitment=record.commitment.hex()).first() if record.commitment else None


def agreement(record: Record, game: Game, table: Table) -> Agreement:
    """Compare a record, which replays as `game`, with a table whose game has ended."""
    played, result, stated = table.game, _result(table), record.result
    if (
        record.commitment != bytes.fromhex(table.commitment)
        or game != Game(played.rules, played.rounds[: len(game.rounds)])
        or not set(stated.get("forfeited", ())) <= set(result["forfeited"])
    ):
        return Agreement.DIFFERENT
    if stated.get("status") in LIVE:
        return Agreement.PART
    # `annulled` is not compared, since it can change after a genuine record is downloaded.
    keys = stated.keys() & {"status", "outcome", "scores", "winner"}
    if any(stated[key] != result[key] for key in keys) or (
        "forfeited" in stated and sorted(stated["forfeited"]) != result["forfeited"]
    ):
        return Agreement.DIFFERENT
    if game == played:
        return Agreement.SAME
    return Agreement.DIFFERENT if keys else Agreement.PART


def _result(table: Table) -> dict[str, Any]:
    # An event's director can call off a game under way, but a "cancelled" record has no rounds.
    was_stopped = table.outcome == Outcome.CANCELLED and table.moves
    return {
        "status": table.status,
        "outcome": Outcome.MODERATED.value if was_stopped else table.outcome or None,
        "scores": _scores(table),
        "winner": table.winner,
        "annulled": table.annulled_at is not None,
        "forfeited": [seat.number for seat in table.occupants if seat.forfeited_at],
    }


def _scores(table: Table) -> list[int]:
    if table.winner is None:
        return list(table.game.scores)
    return [seat.score or 0 for seat in table.occupants[: table.rules.sides]]
