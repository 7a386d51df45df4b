import pytest

from accounts.people.blocking import set_block
from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Origin, Outcome, Status
from games.selectors.facts import TableFacts
from games.selectors.lobby import own_lobby
from games.selectors.state import TableState
from games.services.seating import hosting
from games.services.seating.dealing import sit
from games.services.seating.departures import stand_up
from games.services.seating.rematch import rematch_table
from tests.play import beat, fresh, play_out, seated, started


def names(table):
    return [seat.name for seat in fresh(table).occupants]


def test_the_salt_is_each_seats_first_hex_in_order(ann, ben):
    table = seated(ann, players=3)
    sit(code=table.code, player=ben, salt="BB")
    sit(code=table.code, player=ann, salt="aa")
    sit(code=table.code, player=ann, salt="cc")
    hosting.add_bot(code=table.code, player_id=ann.pk, number=2, level=Level.CASUAL)
    hosting.start_game(code=table.code, player_id=ann.pk)
    assert fresh(table).salt == "aa,bb,"


def test_a_salt_must_be_hex(ann):
    with pytest.raises(RefusedError, match="hex"):
        sit(code=seated(ann).code, player=ann, salt="a,b")


def test_a_guest_cannot_join_a_rated_table(ann, guest):
    with pytest.raises(RefusedError, match="Sign up"):
        sit(code=seated(ann, pool="duel").code, player=guest)


def test_only_the_host_starts_and_only_a_full_table(ann, ben):
    table = seated(ann, ben, players=3)
    with pytest.raises(RefusedError, match="Only the host"):
        hosting.start_game(code=table.code, player_id=ben.pk)
    with pytest.raises(RefusedError, match="every seat"):
        hosting.start_game(code=table.code, player_id=ann.pk)


def test_the_host_arranges_partners_and_removes_a_player(ann, ben, cat, dev):
    table = seated(ann, ben, cat, dev, teams=True)
    hosting.move_seat_up(code=table.code, player_id=ann.pk, number=2)
    hosting.clear_seat(code=table.code, player_id=ann.pk, number=3)
    assert names(table) == ["Ann", "Cat", "Ben"]


def test_a_bot_makes_a_rated_table_unrated(ann):
    table = seated(ann, pool="duel")
    hosting.add_bot(code=table.code, player_id=ann.pk, number=1, level=Level.CASUAL)
    assert (fresh(table).pool, names(table)) == ("", ["Ann", "Casual bot"])


def test_a_player_leaves_a_seat_and_a_host_cancels_the_table(ann, ben):
    table = seated(ann, ben)
    stand_up(code=table.code, player_id=ben.pk)
    assert (fresh(table).status, names(table)) == (Status.WAITING, ["Ann"])
    stand_up(code=table.code, player_id=ann.pk)
    assert fresh(table).outcome == Outcome.CANCELLED


def test_a_block_keeps_two_people_from_one_table_whoever_made_it(ann, ben):
    set_block(blocker=ann, other=ben, blocked=True)
    for host, other, why in ((ann, ben, "cannot take a seat"), (ben, ann, "You have blocked Ben")):
        with pytest.raises(RefusedError, match=why):
            sit(code=seated(host).code, player=other)


def test_a_rematch_keeps_people_and_options_and_is_dealt_once_all_confirm(ann, ben):
    old = play_out(started(ann, "casual", ben, target=25, crosswise=True, clock=60))
    table = rematch_table(code=old.code, player_id=ben.pk)
    assert rematch_table(code=old.code, player_id=ann.pk) == table
    assert (table.origin, table.rules, table.clock) == (Origin.REMATCH, old.rules, 60)
    assert names(table) == names(old)
    assert table.commitment != old.commitment
    sit(code=table.code, player=ben)
    assert fresh(table).status == Status.WAITING
    sit(code=table.code, player=ann)
    assert fresh(table).status == Status.PLAYING


def test_a_rematch_is_for_the_players_of_a_game_that_is_over(ann, ben, cat):
    table = started(ann, ben, target=25)
    with pytest.raises(RefusedError, match="after a game"):
        rematch_table(code=table.code, player_id=ann.pk)
    with pytest.raises(RefusedError, match="Only the players"):
        rematch_table(code=play_out(table).code, player_id=cat.pk)


def test_a_withdrawn_rematch_is_no_longer_offered(ann, ben):
    table = beat(ann, ben)
    stand_up(code=rematch_table(code=table.code, player_id=ann.pk).code, player_id=ann.pk)
    assert TableState.of(fresh(table)).rematch is None


def test_the_lobby_does_not_offer_the_table_of_someone_who_blocks_you(ann, ben, cat):
    table = seated(ann, public=True)
    set_block(blocker=ann, other=ben, blocked=True)
    assert [own_lobby(player).may_join(TableFacts.of(table)) for player in (ben, cat)] == [
        False,
        True,
    ]
