"""The queue for a rated duel."""

from django.db import transaction
from django.utils import timezone

from accounts.login.sockets import refresh_header
from accounts.models import User
from accounts.people.blocking import blocked_pairs
from accounts.refusals import RefusedError
from games.models import Origin, Seat, Seek
from games.models.rooms import LOBBY
from games.policy.elo import Pool
from games.policy.pairing import ABSENCE_LIMIT, Length, Seeker, closest_pair
from games.policy.timing import CONFIRM_LIMIT, DEFAULT_CLOCK_SECONDS, TimeControl
from games.refusals import Refusal
from games.rules import Rules
from games.rules.options import DUEL_SEATS, QUICK_ROUNDS
from games.selectors.lobby import rated_games_with_people
from games.selectors.ratings import current_rating
from games.services.play.attendance import check_is_free
from games.services.play.commits import commit
from games.services.play.notifying import notify_seat
from games.services.ratings.conduct import check_may_play_rated
from games.services.seating.seats import add_player, check_may_open_another
from games.services.seating.tables import TableOptions, empty_table
from notifications.kinds import Kind
from realtime import stamps
from realtime.chores import wake_chores
from realtime.presence import SITE, presence


def start_seeking(*, player: User, length: Length = Length.EITHER) -> None:
    _check_may_be_paired(player)
    rating = current_rating(player, Pool.DUEL).value
    Seek.objects.update_or_create(player=player, defaults={"rating": rating, "length": length})
    stamps.mark_changed(LOBBY)
    wake_chores()
    refresh_header(player.pk)


def stop_seeking(*, player_id: int) -> None:
    if Seek.objects.filter(player_id=player_id).delete()[0]:
        stamps.mark_changed(LOBBY)
        refresh_header(player_id)


def pair_seekers() -> bool:
    """Seat the best-matched pair of online seekers, and say if there may be more.

    It seats one pair at a time, so that other games' moves get their turn on the database thread.
    """
    seekers = _present_seekers()
    if len(seekers) < DUEL_SEATS:
        return False
    pair = closest_pair(seekers, kept_apart=blocked_pairs([seeker.player_id for seeker in seekers]))
    if pair is not None:
        _seat([seeker.player_id for seeker in pair])
    return pair is not None


def _present_seekers() -> list[Seeker]:
    """Return the seekers who are online, and drop from the queue any who have long been offline."""
    seeks = list(Seek.objects.values_list("pk", "rating", "length", "created_at", "absent_since"))
    here, now = presence.members(SITE) if seeks else frozenset(), timezone.now()
    if presence.may_lack_members:
        here = frozenset(str(pk) for pk, *_, since in seeks if not since)
    back = [pk for pk, *_, since in seeks if since and str(pk) in here]
    gone = {pk: since for pk, *_, since in seeks if str(pk) not in here}
    changed = Seek.objects.filter(pk__in=back).update(absent_since=None)
    changed += Seek.objects.filter(pk__in=[pk for pk in gone if not gone[pk]]).update(
        absent_since=now
    )
    if changed:
        stamps.mark_changed(LOBBY)
    for player_id, since in gone.items():
        if since and now - since > ABSENCE_LIMIT:
            stop_seeking(player_id=player_id)
    return [
        Seeker(pk, rating, now - at, Length(length))
        for pk, rating, length, at, _ in seeks
        if pk not in gone
    ]


@transaction.atomic
def _seat(players: list[int]) -> None:
    """Create a table for two seekers if they still match. Drop any seeker who may not play."""
    locked = Seek.objects.select_for_update(of=("self",)).select_related("player")
    ready = []
    for seek in locked.filter(pk__in=players).order_by("pk"):
        try:
            _check_may_be_paired(seek.player)
        except RefusedError:
            stop_seeking(player_id=seek.pk)
        else:
            ready.append(seek)
    lengths = {seek.length for seek in ready}
    if len(ready) == DUEL_SEATS and lengths != {Length.QUICK, Length.FULL}:
        rules = Rules(round_limit=None if Length.FULL in lengths else QUICK_ROUNDS)
        options = TableOptions(rules, rated=True, public=True)
        table = empty_table(host=None, options=options, origin=Origin.QUICK_PAIR)
        for number, seek in enumerate(ready):
            add_player(table, seek.player, number=number)
            stop_seeking(player_id=seek.pk)
        commit(table, *table.occupants)
        for seat in table.occupants:
            notify_seat(table, seat, Kind.PAIRED, seconds=CONFIRM_LIMIT.seconds)


def _check_may_be_paired(player: User) -> None:
    if not player.is_active:
        raise RefusedError(Refusal.DEACTIVATED)
    if player.is_bot:
        raise RefusedError(Refusal.PEOPLE_ONLY)
    check_may_play_rated(player)
    check_may_open_another(player)
    seats = Seat.objects.filter(player=player, forfeited_at=None)
    if seats.filter(table__in=rated_games_with_people()).exists():
        raise RefusedError(Refusal.IN_RATED_GAME)
    check_is_free(player, TimeControl(DEFAULT_CLOCK_SECONDS))
