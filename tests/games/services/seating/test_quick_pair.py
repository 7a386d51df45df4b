from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.people.blocking import set_block
from accounts.refusals import RefusedError
from games.models import Conduct, Outcome, Rating, Seek, Status, Table
from games.selectors.conduct import conduct_notice
from games.services.play.forfeits import resign
from games.services.seating.dealing import sit
from games.services.seating.quick_pair import pair_seekers, start_seeking
from games.services.seating.tables import TableOptions, bot_duel
from realtime.presence import SITE, presence
from tests.play import fresh, play_out, seated, started


def seek(player, rating=None):
    if rating:
        Rating.objects.create(player=player, pool="duel", value=rating)
    start_seeking(player=player)
    presence.enter(SITE, str(player.pk), "tab")


def pairs():
    pair_seekers()
    tables = Table.objects.live().filter(origin="quick_pair")
    return [{seat.name for seat in table.occupants} for table in tables]


def test_near_ratings_are_paired_first_and_nobody_twice(clock, ann, ben, cat):
    seek(ann, 1500)
    seek(ben, 1590)
    seek(cat, 1520)
    seek(ann)
    assert pairs() == [{"Ann", "Cat"}]
    with pytest.raises(RefusedError, match="Finish the rated game"):
        seek(ann)
    assert pairs() == [{"Ann", "Cat"}]


@pytest.mark.parametrize(
    ("lengths", "limits"),
    [
        (("", ""), [3]),
        (("either", "full"), [None]),
        (("quick", "either"), [3]),
        (("quick", "full"), []),
    ],
)
def test_seekers_are_paired_at_a_length_that_both_accept(ann, ben, client_of, lengths, limits):
    for player, length in zip((ann, ben), lengths, strict=True):
        seek(player)
        client_of(player).post("/quick-pair/", {"length": length})
    assert not pair_seekers() or limits
    assert [table.rules.round_limit for table in Table.objects.all()] == limits


def test_the_range_widens_with_time(clock, ann, ben):
    seek(ann, 1300)
    seek(ben, 1800)
    assert pairs() == []
    clock.advance(seconds=30)
    assert pairs() == [{"Ann", "Ben"}]


def test_someone_who_has_left_is_not_paired_and_their_seek_ends(clock, ann, ben):
    seek(ann)
    seek(ben)
    presence.leave(SITE, str(ann.pk), "tab")
    assert pairs() == []
    clock.advance(seconds=16)
    assert pairs() == []
    assert [seek.player for seek in Seek.objects.all()] == [ben]


def test_a_practice_game_does_not_stop_pairing(ann, ben):
    seek(ann)
    sit(code=bot_duel(player=ann, options=TableOptions(bots=1, clock=0)).code, player=ann)
    seek(ben)
    assert pairs() == [{"Ann", "Ben"}]


def test_blocked_players_are_not_paired(ann, ben):
    set_block(blocker=ben, other=ann, blocked=True)
    seek(ann)
    seek(ben)
    assert pairs() == []


def test_a_pair_is_dealt_a_rated_duel_once_both_confirm(ann, ben):
    seek(ann)
    seek(ben)
    pair_seekers()
    table = Table.objects.get()
    for player in (ann, ben):
        assert fresh(table).status == Status.WAITING
        sit(code=table.code, player=player)
    assert (fresh(table).status, table.pool, table.clock) == (Status.PLAYING, "duel", 30)


def no_show(clock, absent, present):
    seek(absent)
    seek(present)
    pair_seekers()
    table = Table.objects.live().get()
    sit(code=table.code, player=present)
    assert clock.run(table, seconds=30).outcome == Outcome.NO_SHOW


def test_no_shows_bring_a_warning_and_then_a_growing_pause(clock, ann, ben):
    no_show(clock, ann, ben)
    assert conduct_notice(ann) == ""
    no_show(clock, ann, ben)
    assert conduct_notice(ann).startswith("This is a warning. You did not come")
    for minutes in (10, 30):
        no_show(clock, ann, ben)
        assert Conduct.objects.get().paused_until == timezone.now() + timedelta(minutes=minutes)
        with pytest.raises(
            RefusedError, match=rf"look for an opponent until .*in {minutes}.minutes"
        ):
            seek(ann)
        clock.advance(minutes=minutes)
    assert conduct_notice(ben) == ""


def test_a_pause_covers_rated_tables_but_not_unrated_ones(ann, ben):
    until = timezone.now() + timedelta(hours=1)
    Conduct.objects.create(player=ann, strikes=3, last_offence="abandoned", paused_until=until)
    with pytest.raises(RefusedError, match="left a rated game"):
        sit(code=seated(ben, pool="duel").code, player=ann)
    table = seated(ben)
    sit(code=table.code, player=ann)
    assert fresh(table).seat_of(ann.pk)


def test_resigning_a_duel_is_fine_but_leaving_a_larger_rated_game_is_not(ann, ben, cat):
    resign(code=started(ann, ben, pool="duel").code, player_id=ann.pk)
    assert not Conduct.objects.exists()
    resign(code=started(ann, ben, cat, pool="ffa").code, player_id=ann.pk)
    assert Conduct.objects.get(player=ann).strikes == 1


def test_finished_games_wear_a_warning_off(ann, ben):
    Conduct.objects.create(player=ann, strikes=2, last_offence="no_show")
    for seed in range(4):
        assert conduct_notice(ann)
        play_out(started(ann, ben, target=25, seed=seed))
    assert conduct_notice(ann) == ""
