"""Actions on games."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import Measure, User
from accounts.refusals import RefusedError
from games.models import Outcome, Table
from games.services.play.commits import commit, locked
from games.services.play.ending import end_game
from games.services.ratings.ledger import reverse_game
from moderation.models import Verb
from moderation.patterns import RECENT_GAMES
from moderation.refusals import Refusal
from moderation.services.authority import Warrant
from moderation.services.players import tell


def abort_game(*, warrant: Warrant, game: Table) -> None:
    with locked(game.code) as table:
        warrant.check_table(table)
        if not table.is_live:
            raise RefusedError(Refusal.NOT_LIVE)
        end_game(table=table, outcome=Outcome.MODERATED)
        _tell_each_player(warrant, Verb.ABORT, Measure.ABORTED, table)


def annul_game(*, warrant: Warrant, game: Table) -> None:
    with locked(game.code) as table:
        warrant.check_table(table)
        if not table.can_be_annulled:
            raise RefusedError(Refusal.NOT_ANNULLABLE)
        _annul(table)
        _tell_each_player(warrant, Verb.ANNUL, Measure.ANNULLED, table)


@transaction.atomic
def annul_recent_games(*, warrant: Warrant, player: User) -> int:
    """Annul those of a player's recent games that this moderator could singly, and count them."""
    warrant.check_player(player)
    recent = Table.objects.filter(seats__player=player, ended_at__gt=timezone.now() - RECENT_GAMES)
    annulled = []
    for table in list(recent.select_for_update(of=("self",)).order_by("pk")):
        with suppress(RefusedError):
            warrant.check_table(table)
            if table.can_be_annulled:
                _annul(table)
                annulled.append(table.code)
    if not annulled:
        raise RefusedError(Refusal.NO_RECENT_GAMES)
    warrant.log(Verb.ANNUL_RECENT, player, " ".join(annulled))
    tell(warrant, player, Measure.ANNULLED, games=len(annulled))
    return len(annulled)


def _annul(table: Table) -> None:
    table.annulled_at = timezone.now()
    commit(table)
    reverse_game(table)


def _tell_each_player(warrant: Warrant, verb: Verb, measure: Measure, table: Table) -> None:
    for seat in table.occupants:
        if seat.player:
            warrant.log(verb, seat.player, table.code)
            tell(warrant, seat.player, measure, table=table.code)
