"""Actions on games. Only a player who is at fault is sanctioned; the others are just told."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import Measure, Sanction, User
from accounts.refusals import RefusedError
from games import hooks
from games.models import Outcome, Table
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.ratings.ledger import correct_game
from moderation.models import Verb
from moderation.patterns import RECENT_GAMES
from moderation.refusals import Refusal
from moderation.services.authority import Warrant
from moderation.services.players import tell
from notifications.kinds import Kind
from notifications.services import notify


def abort_game(*, warrant: Warrant, game: Table, at_fault: Iterable[User] = ()) -> None:
    with locked(game.code) as table:
        warrant.check_table(table)
        if not table.is_live:
            raise RefusedError(Refusal.NOT_LIVE)
        end_game(table=table, outcome=Outcome.MODERATED)
        for player_id in _blame(warrant, Verb.ABORT, Measure.ABORTED, table, at_fault):
            notify(player_id, Kind.GAME_STOPPED, table.get_absolute_url())


def annul_game(*, warrant: Warrant, game: Table, at_fault: Iterable[User] = ()) -> None:
    with locked(game.code) as table:
        warrant.check_table(table)
        if not table.can_be_annulled:
            raise RefusedError(Refusal.NOT_ANNULLABLE)
        moved = _set_annulled(table, True)
        innocent = _blame(warrant, Verb.ANNUL, Measure.ANNULLED, table, at_fault)
        _notify({player_id: moved[player_id] for player_id in innocent}, Kind.RATING_CORRECTED)


@transaction.atomic
def annul_recent_games(*, warrant: Warrant, player: User) -> int:
    """Annul those of a player's recent games that this moderator could singly, and count them."""
    warrant.check_player(player)
    recent = Table.objects.filter(seats__player=player, ended_at__gt=timezone.now() - RECENT_GAMES)
    codes, moved = [], Counter[int]()
    for table in list(recent.select_for_update(of=("self",)).order_by("pk")):
        with suppress(RefusedError):
            warrant.check_table(table)
            if table.can_be_annulled:
                moved.update(_set_annulled(table, True))
                codes.append(table.code)
    if not codes:
        raise RefusedError(Refusal.NO_RECENT_GAMES)
    warrant.log(Verb.ANNUL_RECENT, player, " ".join(codes))
    tell(warrant, player, Measure.ANNULLED, games=len(codes), tables=codes)
    del moved[player.pk]
    _notify(moved, Kind.RATING_CORRECTED)
    return len(codes)


def restore_games(*, warrant: Warrant, sanction: Sanction) -> None:
    """Make the games that a sanction annulled count again, by new lines in the ledger."""
    annulled = Table.objects.filter(code__in=sanction.table_codes, annulled_at__isnull=False)
    moved = Counter[int]()
    for table in list(annulled.select_for_update().order_by("pk")):
        if table.seat_of(warrant.moderator.pk):
            raise RefusedError(Refusal.OWN_GAME)
        moved.update(_set_annulled(table, False))
    del moved[sanction.player_id]
    _notify(moved, Kind.RATING_RESTORED)


def _set_annulled(table: Table, is_annulled: bool) -> dict[int, int]:
    table.annulled_at = timezone.now() if is_annulled else None
    commit(table)
    moved = correct_game(table)
    for hook in hooks.game_corrected:
        hook(table)
    return moved


def _blame(
    warrant: Warrant, verb: Verb, measure: Measure, table: Table, at_fault: Iterable[User]
) -> list[int]:
    """Log an action for each of a table's players, sanction those at fault, and return the rest."""
    innocent = []
    for player in (seat.player for seat in table.occupants if seat.player):
        warrant.log(verb, player, table.code)
        if player in at_fault:
            tell(warrant, player, measure, table=table.code)
        else:
            innocent.append(player.pk)
    return innocent


def _notify(moved: Mapping[int, int], kind: Kind) -> None:
    for player in User.objects.filter(pk__in=moved):
        notify(player.pk, kind, player.get_absolute_url(), change=moved[player.pk])
