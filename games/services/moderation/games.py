"""Actions on games."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Measure, User
from games.models import Outcome, Table, Verb
from games.policy.integrity import RECENT_GAMES
from games.services.ending import end_game
from games.services.errors import RefusedError
from games.services.moderation.authority import Warrant
from games.services.moderation.players import tell
from games.services.ratings import reverse_game
from games.services.storage import commit, locked


def abort_game(*, warrant: Warrant, code: str) -> None:
    with locked(code) as table:
        warrant.check_table(table)
        if not table.is_live:
            raise RefusedError(_("The game is over."))
        end_game(table=table, outcome=Outcome.MODERATED)
        _tell_each_player(warrant, Verb.ABORT, Measure.ABORTED, table)


def annul_game(*, warrant: Warrant, code: str) -> None:
    with locked(code) as table:
        warrant.check_table(table)
        if not table.can_be_annulled:
            raise RefusedError(_("Only a finished, rated game can be annulled, and only once."))
        _annul(table)
        _tell_each_player(warrant, Verb.ANNUL, Measure.ANNULLED, table)


@transaction.atomic
def annul_recent_games(*, warrant: Warrant, player: User) -> int:
    """Returns how many. Any that this moderator could not annul singly is left."""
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
        raise RefusedError(_("This player has no recent rated game that you can annul."))
    warrant.log(Verb.ANNUL_RECENT, player, " ".join(annulled))
    tell(warrant, player, Measure.ANNULLED, _("Games: %(count)d.") % {"count": len(annulled)})
    return len(annulled)


def _annul(table: Table) -> None:
    table.annulled_at = timezone.now()
    commit(table)
    reverse_game(table)


def _tell_each_player(warrant: Warrant, verb: Verb, measure: Measure, table: Table) -> None:
    for seat in table.occupants:
        if seat.player:
            warrant.log(verb, seat.player, table.code)
            tell(warrant, seat.player, measure, _("Table %(code)s.") % {"code": table.code})
