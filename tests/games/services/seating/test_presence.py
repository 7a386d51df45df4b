"""Clocks start and strikes are given only for players who are present and not in another game."""

import pytest
from asgiref.sync import sync_to_async as off_loop

from accounts.refusals import RefusedError
from games.models import Conduct, Seek, Status, Table
from games.services.play.attendance import has_seen_deal
from games.services.play.pauses import ask_for_pause, play_on
from games.services.seating.challenges import challenge
from games.services.seating.dealing import sit
from games.services.seating.hosting import start_game
from games.services.seating.quick_pair import start_seeking
from games.services.seating.tables import TableOptions, create_table
from tests.factories import UserFactory
from tests.play import DAY, fresh, look, seated, started, to_act, told


def asked(maker, opponent, **options):
    table = challenge(maker=maker, opponent=opponent, options=TableOptions(**options))
    sit(code=table.code, player=maker)
    return table


def paused(*players):
    table = started(*players, clock=30)
    for player in players:
        ask_for_pause(code=table.code, player_id=player.pk)
    return table


def test_a_challenge_waits_for_a_maker_who_has_left(clock, ann, ben, client_of):
    table = asked(ann, ben, rated=True)
    clock.advance(minutes=4)
    sit(code=table.code, player=ben)
    assert told(ann) == ["Ben has called you to the table."]
    assert clock.run(table, minutes=4).status == Status.WAITING
    assert "Waiting for Ann" in client_of(ben).get(table.get_absolute_url()).text
    assert "data-unconfirmed" in client_of(ann).get(table.get_absolute_url()).text
    sit(code=table.code, player=ann)
    assert (fresh(table).status, told(ann)) == (Status.PLAYING, [])


def test_it_lapses_with_no_strike_if_they_never_come_back(clock, ann, ben):
    table = asked(ann, ben, rated=True)
    clock.advance(minutes=1)
    sit(code=table.code, player=ben)
    table = clock.run(table, hours=1)
    assert (table.status, table.moves, Conduct.objects.count()) == (Status.ABORTED, "", 0)


@pytest.mark.parametrize("seconds", [0, DAY])
def test_a_game_that_presses_nobody_is_dealt_without_its_maker(clock, ann, ben, seconds):
    table = asked(ann, ben, clock=seconds)
    clock.advance(minutes=1)
    sit(code=table.code, player=ben)
    assert fresh(table).status == Status.PLAYING


def test_a_host_cannot_start_a_clock_on_a_guest_who_has_wandered_off(ann, ben):
    table = seated(ann, ben, clock=30)
    for _ in range(2):
        start_game(code=table.code, player_id=ann.pk)
    assert (fresh(table).status, len(told(ben))) == (Status.WAITING, 1)
    sit(code=table.code, player=ben)
    assert fresh(table).status == Status.PLAYING


@pytest.mark.parametrize(
    ("query", "closes", "status"),
    [("wide", False, "playing"), ("wide,hidden", False, "waiting"), ("wide", True, "waiting")],
)
async def test_a_page_counts_while_it_is_open_and_in_view(connect, ann, ben, query, closes, status):
    table = await off_loop(seated)(ann, ben, clock=30)
    tab = await connect(ben, f"/ws/t/{table.code}/?{query}")
    if closes:
        await tab.close()
    await off_loop(start_game)(code=table.code, player_id=ann.pk)
    assert (await off_loop(fresh)(table)).status == status


@pytest.mark.parametrize("saw_the_deal", [False, True])
def test_only_someone_who_saw_their_hand_gets_a_strike(clock, ann, ben, client_of, saw_the_deal):
    table = started(ann, ben, pool="duel", clock=30)
    if saw_the_deal:
        client_of(to_act(table).player).get(table.get_absolute_url())
    assert clock.run(table, minutes=1).status == Status.ABORTED
    assert Conduct.objects.count() == saw_the_deal


@pytest.mark.parametrize(("shows", "saw"), [("wide", True), ("wide,hidden", False), (None, False)])
async def test_a_tab_has_seen_the_deal_only_if_it_then_says_it_is_in_view(
    connect, ann, ben, shows, saw
):
    table = await off_loop(seated)(ann, ben, clock=30)
    tab = await connect(ben, f"/ws/t/{table.code}/?wide")
    await off_loop(start_game)(code=table.code, player_id=ann.pk)
    await tab.read_until('data-status="playing"')
    if shows:
        await tab.send(ping=tab.version, shows=shows)
    await tab.close()
    assert await off_loop(lambda: has_seen_deal(table, table.occupants[1]))() == saw


def test_a_pair_that_a_resumed_game_keeps_someone_from_is_no_strike(clock, ann, ben, cat):
    table = paused(ann, ben)
    pair = seated(ann, cat, origin="quick_pair", pool="duel", clock=30)
    pair.seats.update(confirmed=False)
    sit(code=pair.code, player=cat)
    play_on(code=table.code, player_id=ben.pk)
    assert (clock.run(pair, seconds=31).status, Conduct.objects.count()) == (Status.ABORTED, 0)


def test_the_call_names_someone_who_is_there(ann, ben):
    table = seated(ann, "casual", ben, "casual", teams=True, clock=30)
    start_game(code=table.code, player_id=ann.pk)
    assert told(ben) == ["Ann has called you to the table."]


def test_a_person_has_one_running_clock(ann, ben, cat):
    started(ann, ben, clock=30)
    offer = asked(cat, ann)
    for second_clock in (
        lambda: sit(code=offer.code, player=ann),
        lambda: sit(code=seated(cat, clock=15).code, player=ann),
        lambda: asked(ann, cat),
        lambda: create_table(host=ann, options=TableOptions(bots=1, clock=30)),
        lambda: start_seeking(player=ann),
    ):
        with pytest.raises(RefusedError, match="clock is running"):
            second_clock()
    sit(code=asked(ann, cat, clock=DAY).code, player=cat)
    assert Table.objects.filter(status=Status.PLAYING).count() == 2


def test_a_bot_account_accepts_every_challenge(ann, ben):
    bot = UserFactory(is_bot=True)
    for table in [asked(maker, bot) for maker in (ann, ben)]:
        sit(code=table.code, player=bot)
    assert list(Table.objects.values_list("status", flat=True)) == [Status.PLAYING] * 2


def test_with_a_paused_game_the_queue_shows_and_can_be_stopped(ann, ben, client_of):
    paused(ann, ben)
    page = client_of(ann).post("/quick-pair/", follow=True).text
    assert (Seek.objects.count(), 'id="stop-seeking"' in page) == (1, True)


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_pause_does_not_end_on_someone_who_is_away_or_busy(clock, ann, ben, cat, is_busy):
    table = paused(ann, ben)
    clock.advance(minutes=1)
    if is_busy:
        started(ben, cat, clock=30)
        look(table, ben)
    with pytest.raises(RefusedError, match="Ben is not at the table"):
        play_on(code=table.code, player_id=ann.pk)
    assert fresh(table).is_paused
    assert told(ben)[-1] == "Ann has called you to the table."
