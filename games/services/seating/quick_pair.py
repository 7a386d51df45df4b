"""The queue for a rated duel."""

from django.db import transaction
from django.utils import timezone

from accounts.blocking import blocked_pairs
from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Origin, Seat, Seek
from games.models.rooms import SEEKING
from games.policy.elo import Pool
from games.policy.pairing import ABSENCE_LIMIT, Seeker, pair_up
from games.refusals import Refusal
from games.selectors.lobby import rated_games_with_people
from games.selectors.ratings import current_rating
from games.services.play.broadcast import nudge
from games.services.play.commits import commit
from games.services.ratings.conduct import check_may_play_rated
from games.services.seating.seats import add_player, check_may_open_another
from games.services.seating.tables import TableOptions, empty_table
from realtime.presence import presence

QUICK_PAIR = TableOptions(rated=True, public=True)


def seek_group(player_id: int) -> str:
    return f"seek.{player_id}"


def start_seeking(*, player: User) -> None:
    _check_may_be_paired(player)
    rating = current_rating(player, Pool.DUEL).value
    Seek.objects.get_or_create(player=player, defaults={"rating": rating})


def stop_seeking(*, player_id: int) -> None:
    if Seek.objects.filter(player_id=player_id).delete()[0]:
        nudge(seek_group(player_id), "seek.changed")


def pair_seekers() -> None:
    """Pair whoever can be paired, among those who still have a page open."""
    if not Seek.objects.exists():
        return
    here, now = presence.members(SEEKING), timezone.now()
    with transaction.atomic():
        seeks = Seek.objects.select_for_update(of=("self",)).select_related("player").order_by("pk")
        ready = {seek.pk: seek for seek in seeks if _is_ready(seek, is_here=str(seek.pk) in here)}
        seekers = [Seeker(seek.pk, seek.rating, now - seek.created_at) for seek in ready.values()]
        for pair in pair_up(seekers, kept_apart=blocked_pairs(ready)):
            table = empty_table(host=None, options=QUICK_PAIR, origin=Origin.QUICK_PAIR)
            for number, seeker in enumerate(pair):
                add_player(table, ready[seeker.player_id].player, number=number)
                stop_seeking(player_id=seeker.player_id)
            commit(table, *table.occupants)


def _is_ready(seek: Seek, *, is_here: bool) -> bool:
    """Whether a seek can be paired. One whose player has gone, or may not play, is ended."""
    now = timezone.now()
    absent_since = None if is_here else seek.absent_since or now
    if absent_since != seek.absent_since:
        seek.absent_since = absent_since
        seek.save()
    if absent_since is not None:
        if now - absent_since > ABSENCE_LIMIT:
            stop_seeking(player_id=seek.pk)
        return False
    try:
        _check_may_be_paired(seek.player)
    except RefusedError:
        stop_seeking(player_id=seek.pk)
        return False
    return True


def _check_may_be_paired(player: User) -> None:
    check_may_play_rated(player)
    check_may_open_another(player)
    seats = Seat.objects.filter(player=player, forfeited_at=None)
    if seats.filter(table__in=rated_games_with_people()).exists():
        raise RefusedError(Refusal.IN_RATED_GAME)
