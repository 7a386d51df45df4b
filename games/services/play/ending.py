"""The one function through which every game ends."""

from django.db import transaction
from django.utils import timezone

from games import hooks
from games.models import Outcome, Status, Table
from games.services.play.commits import commit
from games.services.play.notifying import notify_of_ending
from games.services.ratings.conduct import credit_finished_game
from games.services.ratings.ledger import rate_game


@transaction.atomic
def end_game(*, table: Table, outcome: Outcome, winner: int | None = None) -> None:
    """End a game, writing its result and ratings together. With no winner, it is aborted."""
    table.status = Status.ABORTED if winner is None else Status.FINISHED
    table.outcome, table.winner, table.ended_at = outcome, winner, timezone.now()
    table.uncovered = None
    if rounds := table.moves.count("\n"):
        table.closing_secret = table.transcript.secret(rounds).hex()
    for seat in table.occupants:
        seat.awaits_answer = False
        if winner is not None:
            seat.score = table.game.scores[seat.side]
            seat.won = seat.side == winner and seat.forfeited_at is None
    # Commit first, so that if two requests end the game at once, the second stops here.
    commit(table, *table.occupants)
    if winner is not None and table.pool:
        rate_game(table=table, winner=winner)
    if outcome == Outcome.TARGET:
        credit_finished_game(table)
    update_rematch_offer(table)
    notify_of_ending(table)
    for hook in hooks.game_ended:
        hook(table)


def update_rematch_offer(table: Table) -> None:
    """If this table is a rematch, refresh the earlier game's page to show the offer's status."""
    if table.terms.is_offer:
        for played in Table.objects.select_for_update().filter(rematch=table):
            commit(played)


def best_remaining_side(table: Table) -> int:
    """The side with the most points. A side that everyone has left cannot win."""
    sides = sorted({seat.side for seat in table.occupants if seat.forfeited_at is None})
    return max(sides, key=lambda side: table.game.scores[side])
