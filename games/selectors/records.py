"""A table's record, as the site exports it."""

from typing import Any

from games.models import Table


def exported_record(table: Table) -> dict[str, Any]:
    record = table.transcript.record(game_is_over=not table.is_live)
    return record.as_mapping() | {
        "code": table.code,
        "names": [seat.name for seat in table.occupants],
        "created": table.created_at.isoformat(timespec="seconds"),
        "ended": table.ended_at and table.ended_at.isoformat(timespec="seconds"),
        "result": {
            "status": table.status,
            "outcome": table.outcome or None,
            "scores": list(table.game.scores),
            "winner": table.winner,
            "annulled": table.annulled_at is not None,
            "forfeited": [seat.number for seat in table.occupants if seat.forfeited_at],
        },
    }
