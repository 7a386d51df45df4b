"""The checks made on sitting down are repeated at the deal, and affected players are notified."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.people.blocking import set_block
from accounts.refusals import RefusedError
from games.models import Conduct, Outcome, Seek, Status, Table
from games.services.play.forfeits import resign
from games.services.players.blocking import block
from games.services.players.guests import adopt_guest
from games.services.seating.dealing import sit
from games.services.seating.hosting import clear_seat, move_seat_up, start_game
from games.services.seating.quick_pair import pair_seekers, start_seeking
from games.services.seating.rematch import rematch_table
from tests.games.services.seating.test_quick_pair import seek
from tests.markup import soup
from tests.play import beat, fresh, look, play_out, seated, started, told


@pytest.fixture
def read(client_of):
    def text(user, page):
        path = page if isinstance(page, str) else page.get_absolute_url()
        main = soup(client_of(user).get(path)).body
        return " ".join(main.get_text(" ").split())

    return text


def names(table):
    return [seat.name for seat in fresh(table).occupants]


def offer(maker, other):
    old = beat(maker, other)
    return old, rematch_table(code=old.code, player_id=maker.pk)


OBSTACLES = {
    "block": lambda ann, ben: set_block(blocker=ben, other=ann, blocked=True),
    "suspension": lambda ann, ben: ben.sanctions.create(measure="suspension", issued_by=ann),
    "bar": lambda ann, ben: ben.sanctions.create(measure="rated_bar", issued_by=ann),
    "closed": lambda ann, ben: User.objects.filter(pk=ben.pk).update(is_active=False),
    "pause": lambda ann, ben: Conduct.objects.create(
        player=ben, last_offence="no_show", paused_until=timezone.now() + timedelta(hours=1)
    ),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_start_does_not_deal_to_someone_who_could_not_sit_down_now(ann, ben, read, obstacle):
    table = seated(ann, ben, pool="duel", clock=30)
    OBSTACLES[obstacle](ann, ben)
    start_game(code=table.code, player_id=ann.pk)
    assert (fresh(table).status, names(table)) == (Status.WAITING, ["Ann"])
    assert "Ben has left the table." in read(ann, table)
    assert told(ben) == ["You could not keep your seat at a table."] * (obstacle != "closed")


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_an_offer_is_not_dealt_to_them_either(ann, ben, obstacle):
    _, table = offer(ben, ann)
    sit(code=table.code, player=ben)
    OBSTACLES[obstacle](ann, ben)
    sit(code=table.code, player=ann)
    assert (fresh(table).outcome, fresh(table).moves) == (Outcome.CANCELLED, "")


@pytest.mark.parametrize(
    ("blocker", "other", "stay"),
    [(0, 1, ["Ann", "Cat"]), (1, 0, ["Ann", "Cat"]), (2, 1, ["Ann", "Ben"])],
)
def test_a_block_parts_two_players_at_once_and_never_unseats_the_host(
    ann, ben, cat, client_of, blocker, other, stay
):
    players = (ann, ben, cat)
    table, playing = seated(*players), started(*players)
    client_of(players[blocker]).post(f"/accounts/block/{players[other]}/")
    assert (names(table), fresh(playing).version) == (stay, playing.version)


def test_a_game_with_a_clock_takes_its_players_from_every_other_queue(ann, ben, cat, dev, read):
    joined, hosted = seated(cat, ann, pool="duel", clock=30), seated(ann, dev)
    _, offered = offer(dev, ann)
    seek(ann)
    seek(ben)
    pair_seekers()
    paired = Table.objects.get(origin="quick_pair")
    for player in (ann, ben):
        sit(code=paired.code, player=player)

    assert fresh(paired).status == Status.PLAYING
    assert names(joined) == ["Cat"]
    assert "Ann has started another game" in read(cat, joined)
    assert {fresh(table).outcome for table in (hosted, offered)} == {Outcome.CANCELLED}
    assert told(dev)[-2:] == [
        "A table at which you were waiting has closed.",
        "Your challenge was not accepted in time.",
    ]
    with pytest.raises(RefusedError, match="every seat"):
        start_game(code=joined.code, player_id=cat.pk)


def test_a_host_who_starts_first_frees_the_pair_with_no_strike(ann, ben, cat, dev):
    joined = seated(cat, ann, dev, clock=30)
    seek(ann)
    seek(ben)
    pair_seekers()
    start_seeking(player=dev)
    look(joined, ann, dev)
    start_game(code=joined.code, player_id=cat.pk)
    assert Table.objects.get(origin="quick_pair").outcome == Outcome.CANCELLED
    assert (Seek.objects.count(), Conduct.objects.count()) == (0, 0)


def test_a_game_with_no_clock_leaves_other_seats_alone(ann, ben):
    waiting = seated(ben, ann)
    started(ann, "casual")
    assert names(waiting) == ["Ben", "Ann"]


def test_a_removed_guest_is_told_and_stays_out_even_with_an_account(ann, ben, guest, read):
    table = seated(ann, guest)
    clear_seat(code=table.code, player_id=ann.pk, number=1)
    assert "The host has removed you from a table." in read(guest, "/")
    page = read(guest, table)
    assert ("removed you from this table" in page, "Join the game" in page) == (True, False)
    assert told(guest) == []
    adopt_guest(guest=guest, player=ben)
    with pytest.raises(RefusedError, match="cannot take a seat"):
        sit(code=table.code, player=ben)


def test_a_second_press_on_a_seat_does_nothing(ann, ben, cat):
    table = seated(ann, ben, cat)
    press = {"code": table.code, "player_id": ann.pk, "number": 2, "version": table.version}
    move_seat_up(**press)
    for again in (move_seat_up, clear_seat):
        with pytest.raises(RefusedError, match="had just changed"):
            again(**press)
    assert names(table) == ["Ann", "Cat", "Ben"]


def test_an_offer_says_what_it_is_and_looking_does_not_accept_it(ann, ben, read, client_of):
    old, table = offer(ann, ben)
    assert ["Ann has offered" in read(ben, page) for page in ("/rules/", old)] == [True, False]
    for page in ("/", old, table):
        assert "Accept Decline" in read(ben, page)
        assert "Accept" not in read(ann, page)
    assert "unfinished games" not in read(ben, "/")
    pages = [client_of(player).get(table.get_absolute_url()).text for player in (ann, ben)]
    assert ["data-unconfirmed" in page for page in pages] == [True, False]


@pytest.mark.parametrize(
    ("answer", "news"),
    [
        ("decline", "Ben has declined your challenge."),
        ("block", "Ben has declined your challenge."),
        ("silence", "Your challenge was not accepted in time."),
    ],
)
def test_an_offers_maker_learns_that_it_came_to_nothing(
    clock, ann, ben, client_of, read, answer, news
):
    old, table = offer(ann, ben)
    if answer == "decline":
        client_of(ben).post(f"/t/{table.code}/decline/")
    elif answer == "block":
        block(blocker=ben, other=ann)
    else:
        clock.run(table, minutes=5)
    assert told(ann) == ["You won your game with Ben.", news]
    assert "rematch" not in read(ben, old) + read(ben, "/")


def test_whoever_has_accepted_is_not_asked_again(ann, ben, cat, read):
    old = play_out(started(ann, ben, cat, target=25))
    sit(code=rematch_table(code=old.code, player_id=ann.pk).code, player=ben)
    assert ["Accept Decline" in read(player, old) for player in (ben, cat)] == [False, True]


def test_a_rematch_that_has_been_played_is_not_offered_again(ann, ben, read):
    old, table = offer(ann, ben)
    for player in (ann, ben):
        sit(code=table.code, player=player)
    assert "Go to the rematch" in read(ben, old)
    version = fresh(old).version
    resign(code=table.code, player_id=ben.pk)
    assert fresh(old).version > version
    assert "rematch" not in read(ben, old)
    assert rematch_table(code=old.code, player_id=ben.pk) != table
