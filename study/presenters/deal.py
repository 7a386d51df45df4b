"""The server's check of a record."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Status, Table
from games.presenters.words import side_name
from games.rules import FalseRecordError, Game, Record, Rules, check_result, read_record
from games.selectors import Agreement, agreement, ended_table, recorded_names


@dataclass(frozen=True)
class GameSummary:
    """A game's score and winner, with its sides named."""

    score: str
    winner: str
    rounds: int

    @classmethod
    def of(cls, game: Game, sides: Sequence[str], winner: int | None) -> "GameSummary":
        return cls(
            score=" · ".join(map("{}: {}".format, sides, game.scores)),
            winner="" if winner is None else sides[winner],
            rounds=len(game.rounds),
        )


@dataclass(frozen=True)
class Comparison:
    """How a record compares with this site's game that has the same code or commitment."""

    agreement: Agreement
    table: Table
    summary: GameSummary
    has_other_names: bool
    has_other_annulment: bool


@dataclass
class ServerCheck:
    """What the server found. Each part is filled in only if the check got that far."""

    text: str
    """The record, for the browser to check for itself."""
    fault: str = ""
    sides: Sequence[str] = ()
    summary: GameSummary | None = None
    winner_by_forfeit: str = ""
    is_aborted: bool = False
    comparison: Comparison | None = None

    @property
    def differs(self) -> bool:
        return self.comparison is not None and self.comparison.agreement is Agreement.DIFFERENT


def server_check(text: str, *, own: Table | None = None) -> ServerCheck:
    """Check a record. Also compare it with this site's game, unless exported from table `own`."""
    check = ServerCheck(text)
    try:
        record = read_record(text.encode())
        names = [seat.name for seat in own.occupants] if own else record.names
        check.sides = _sides(record.rules, names)
        game = record.play_moves()
        check.summary = GameSummary.of(game, check.sides, game.winner)
        check_result(record.result, game)
    except FalseRecordError as error:
        check.fault = error.worded(_)
        return check
    if (winner := record.result.get("winner")) not in {None, game.winner}:
        check.winner_by_forfeit = check.sides[winner]
    check.is_aborted = record.result.get("status") == Status.ABORTED
    if not own and (table := ended_table(record)):
        check.comparison = _comparison(record, game, table)
    return check


def _comparison(record: Record, game: Game, table: Table) -> Comparison:
    names = tuple(seat.name for seat in table.occupants)
    is_annulled = table.annulled_at is not None
    return Comparison(
        agreement=agreement(record, game, table),
        table=table,
        summary=GameSummary.of(table.game, _sides(table.rules, names), table.winner),
        has_other_names=record.names not in {(), tuple(recorded_names(table))},
        has_other_annulment=record.result.get("annulled", False) != is_annulled,
    )


def _sides(rules: Rules, names: Sequence[str]) -> list[str]:
    if len(names) != rules.players:
        names = [_("Seat %(number)d") % {"number": seat} for seat in range(rules.players)]
    return [side_name(rules, side, names) for side in range(rules.sides)]
