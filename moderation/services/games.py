"""Aborting, annulling and restoring games. Players at fault are sanctioned, the rest notified."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import Measure, Sanction, User
from accounts.refusals import RefusedError
from games import hooks
from games.models import Outcome, Table
from games.services import commit, correct_game, end_game, locked
from moderation.models import Verb
from moderation.patterns import RECENT_GAMES
from moderation.refusals import Refusal
from moderation.services.authority import Authority
from moderation.services.players import issue_sanction
from notifications.kinds import Kind
from notifications.services import notify

RatingChanges = Counter[tuple[int, str]]
"""How far ratings have moved, by player and pool."""


def abort_game(*, authority: Authority, game: Table, at_fault: Iterable[User] = ()) -> None:
    with locked(game.code) as table:
        authority.check_table(table)
        if not table.is_live:
            raise RefusedError(Refusal.NOT_LIVE)
        end_game(table=table, outcome=Outcome.MODERATED)
        for player_id in _blame(authority, Verb.ABORT, Measure.ABORTED, table, at_fault):
            notify(player_id, Kind.GAME_STOPPED, table.get_absolute_url())


def annul_game(*, authority: Authority, game: Table, at_fault: Collection[User] = ()) -> None:
    with locked(game.code) as table:
        authority.check_table(table)
        if not table.can_be_annulled:
            raise RefusedError(Refusal.NOT_ANNULLABLE)
        moved = _set_annulled(table, True)
        _blame(authority, Verb.ANNUL, Measure.ANNULLED, table, at_fault)
        _notify(moved, Kind.RATING_CORRECTED, leaving_out=at_fault)


@transaction.atomic
def annul_recent_games(*, authority: Authority, player: User) -> int:
    """Annul each of a player's recent games that this moderator may annul. Return how many.

    Games already annulled through another player's fault are counted and blamed on this player too,
    so that the other player's appeal cannot restore them.
    """
    authority.check_player(player)
    recent = Table.objects.filter(seats__player=player, ended_at__gt=timezone.now() - RECENT_GAMES)
    codes, moved = [], RatingChanges()
    blamed_on_others = Sanction.objects.games_at_fault() - player.sanctions.all().games_at_fault()
    for table in list(recent.select_for_update(of=("self",)).order_by("pk")):
        with suppress(RefusedError):
            authority.check_table(table)
            if table.can_be_annulled:
                moved.update(_set_annulled(table, True))
                codes.append(table.code)
            elif table.code in blamed_on_others:
                codes.append(table.code)
    if not codes:
        raise RefusedError(Refusal.NO_RECENT_GAMES)
    authority.log(Verb.ANNUL_RECENT, player, " ".join(codes))
    issue_sanction(authority, player, Measure.ANNULLED, games=len(codes), tables=codes)
    _notify(moved, Kind.RATING_CORRECTED, leaving_out=[player])
    return len(codes)


def can_be_restored(table: Table) -> bool:
    return table.annulled_at is not None and table.code not in Sanction.objects.games_at_fault()


def restore_game(*, authority: Authority, game: Table) -> None:
    """Restore a game that was annulled with nobody at fault, and so cannot be appealed."""
    with locked(game.code) as table:
        authority.check_table(table)
        if table.annulled_at is None:
            raise RefusedError(Refusal.NOT_ANNULLED)
        if not can_be_restored(table):
            raise RefusedError(Refusal.STILL_AT_FAULT)
        for player in _players(table):
            authority.log(Verb.RESTORE, player, table.code)
        _notify(_set_annulled(table, False), Kind.RATING_RESTORED)


def restore_games(*, authority: Authority, sanction: Sanction) -> None:
    """Restore the games that a lifted sanction annulled, unless someone else is still at fault."""
    annulled = Table.objects.filter(code__in=sanction.table_codes, annulled_at__isnull=False)
    # Lock the tables first, so that if two appeals are granted at once, the second sees the first.
    tables = list(annulled.select_for_update().order_by("pk"))
    at_fault, moved = Sanction.objects.games_at_fault(), RatingChanges()
    for table in tables:
        if table.seat_of(authority.moderator.pk):
            raise RefusedError(Refusal.OWN_GAME)
        if table.code not in at_fault:
            moved.update(_set_annulled(table, False))
    _notify(moved, Kind.RATING_RESTORED, leaving_out=[sanction.player])


def _set_annulled(table: Table, is_annulled: bool) -> RatingChanges:
    table.annulled_at = timezone.now() if is_annulled else None
    commit(table)
    moved = correct_game(table)
    for hook in hooks.game_corrected:
        hook(table)
    return RatingChanges({(player_id, table.pool): change for player_id, change in moved.items()})


def _players(table: Table) -> list[User]:
    return [seat.player for seat in table.occupants if seat.player]


def _blame(
    authority: Authority, verb: Verb, measure: Measure, table: Table, at_fault: Iterable[User]
) -> list[int]:
    """Log an action for each of a table's players, sanction those at fault, and return the rest."""
    innocent = []
    for player in _players(table):
        authority.log(verb, player, table.code)
        if player in at_fault:
            issue_sanction(authority, player, measure, table=table.code)
        else:
            innocent.append(player.pk)
    return innocent


def _notify(moved: RatingChanges, kind: Kind, *, leaving_out: Collection[User] = ()) -> None:
    """Notify each player of how far each of their ratings has moved."""
    players = User.objects.in_bulk({player_id for player_id, _pool in moved})
    for (player_id, pool), change in moved.items():
        if (player := players[player_id]) not in leaving_out:
            notify(player_id, kind, player.get_absolute_url(), change=change, pool=pool)
