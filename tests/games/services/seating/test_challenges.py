"""Challenges, rematches and kept seats, which are one mechanism."""

import json
import re

import pytest
from django.urls import reverse

from accounts.models import User
from accounts.people.following import follow
from accounts.refusals import RefusedError
from games.models import Outcome, Status, Table
from games.policy import limits
from games.rules import Rules
from games.services.players.blocking import block
from games.services.players.guests import adopt_guest
from games.services.seating import seats
from games.services.seating.challenges import challenge
from games.services.seating.dealing import sit
from games.services.seating.departures import stand_up
from games.services.seating.hosting import clear_seat, keep_seat, set_dealing, start_game
from games.services.seating.rematch import rematch_table
from games.services.seating.tables import TableOptions, create_table
from tests.factories import UserFactory
from tests.markup import soup
from tests.play import DAY, beat, fresh, seated, told


def asked(maker, opponent, **options):
    return challenge(maker=maker, opponent=opponent, options=TableOptions(**options))


def test_a_challenge_is_for_one_player_and_deals_when_they_accept(ann, ben, cat, client_of):
    path = client_of(ann).post("/players/ben/challenge/", {"rated": "on", "clock": 60}).url
    assert told(ben) == ["Ann has challenged you."]
    assert "Ann challenges you" in client_of(ben).get("/").text
    assert "Every seat is taken" in client_of(cat).post(f"{path}sit/", follow=True).text
    client_of(ben).post(f"{path}sit/")
    table = Table.objects.get()
    assert (table.status, table.pool, table.clock) == (Status.PLAYING, "duel", 60)
    assert (told(ann), told(ben)) == (["Ben has accepted your challenge."], [])


@pytest.mark.parametrize(
    ("leaver", "anns"), [("Ann", []), ("Ben", ["Ben has declined your challenge."])]
)
def test_it_can_be_withdrawn_or_declined_and_then_calls_nobody(ann, ben, leaver, anns):
    table = asked(ann, ben)
    stand_up(code=table.code, player_id=User.objects.get(username=leaver).pk)
    assert (fresh(table).status, told(ann), told(ben)) == (Status.ABORTED, anns, [])


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("clock_seconds", "minutes"), [(30, 5), (0, 5), (DAY, 7 * 24 * 60)])
def test_it_lapses(clock, ann, ben, clock_seconds, minutes, players):
    table = asked(ann, ben, clock=clock_seconds, rules=Rules(players=players))
    assert clock.run(table, minutes=minutes, seconds=-1).is_live
    assert clock.run(table, seconds=1).outcome == Outcome.EXPIRED
    assert (told(ann), told(ben)) == (["Your challenge was not accepted in time."], [])


def test_one_is_open_to_a_person_and_twenty_from_a_player(ann, ben, client_of):
    table = asked(ann, ben)
    page = client_of(ann).post("/players/Ben/challenge/").text
    assert ("yet to answer" in page, table.code in page) == (True, True)
    *others, last = UserFactory.create_batch(limits.OPEN_CHALLENGES)
    for other in others:
        asked(ann, other)
    with pytest.raises(RefusedError, match="20 invitations"):
        asked(ann, last)
    assert (Table.objects.count(), told(last)) == (20, [])


def test_challenges_to_a_player_do_not_use_up_their_tables(ann, ben, cat, monkeypatch):
    monkeypatch.setattr(seats, "OPEN_TABLES", 1)
    asked(ben, ann)
    asked(cat, ann)
    assert create_table(host=ann, options=TableOptions()).is_live


WAYS = {
    "challenge": asked,
    "rematch": lambda maker, other: rematch_table(
        code=Table.objects.get(status="finished").code, player_id=maker.pk
    ),
    "kept seat": lambda maker, other: keep_seat(
        code=seated(maker).code, player_id=maker.pk, name=other.username
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_players_choose_who_may_ask_them(ann, ben, way):
    beat(ann, ben)
    for setting in ("nobody", "followed"):
        User.objects.filter(pk=ben.pk).update(challengers=setting)
        with pytest.raises(RefusedError, match="Ben is not taking challenges"):
            WAYS[way](ann, User.objects.get(pk=ben.pk))
    follow(follower=ben, other=ann)
    WAYS[way](ann, User.objects.get(pk=ben.pk))
    assert ben.seats.filter(awaits_answer=True).count() == 1


def test_a_block_looks_like_a_player_who_does_not_answer(ann, ben, client_of):
    def outside():
        client, path = client_of(ann), "/players/Ben/challenge/"
        answers = [client.get(path), client.post(path, follow=True), client.get("/players/Ben/")]
        table = Table.objects.live().get()
        texts = [soup(answer).main.text for answer in answers]
        return table, [re.sub("[0-9a-f]{8,}", "", text) for text in texts]

    table, unblocked = outside()
    stand_up(code=table.code, player_id=ann.pk)
    ben.notifications.all().delete()
    block(blocker=ben, other=ann)
    table, blocked = outside()
    assert blocked == unblocked
    assert (ben.notifications.count(), table.code in client_of(ben).get("/").text) == (0, False)
    with pytest.raises(RefusedError, match="You have blocked Ann"):
        sit(code=table.code, player=ben)
    assert "You have blocked Ann" in client_of(ben).get("/players/Ann/challenge/").text


def test_a_rematch_is_not_offered_to_someone_who_blocks_its_maker(ann, ben, client_of):
    table = beat(ann, ben)
    block(blocker=ben, other=ann)
    rematch = rematch_table(code=table.code, player_id=ann.pk)
    assert rematch.code not in client_of(ben).get(table.get_absolute_url()).text
    assert not ben.notifications.filter(kind="rematch").exists()


def test_when_both_press_rematch_the_game_starts(ann, ben, client_of):
    path = f"{beat(ann, ben).get_absolute_url()}rematch/"
    for player in (ann, ben):
        client_of(player).post(path)
    assert Table.objects.live().get().status == Status.PLAYING


def test_a_rematch_waits_for_the_salts_that_are_to_follow(ann, ben, client_of):
    path = f"{beat(ann, ben).get_absolute_url()}rematch/"
    for player in (ann, ben):
        client_of(player).post(path, {"salt_follows": ""})
    table = Table.objects.live().get()
    for player, salt in ((ann, "a"), (ben, "b")):
        sit(code=table.code, player=player, salt=salt)
    assert fresh(table).salt == "a,b"


def test_a_kept_seat_is_no_challenge_and_a_withdrawn_one_does_not_read_as_open(ann, ben, client_of):
    table = seated(ann)
    keep_seat(code=table.code, player_id=ann.pk, name="Ben")
    assert "Ann has kept a seat for you" in client_of(ben).get("/").text
    assert "hallenge" not in soup(client_of(ben).get("/")).find(id="waiting").text
    clear_seat(code=table.code, player_id=ann.pk, number=1)
    stand_up(code=asked(ann, ben).code, player_id=ann.pk)
    closed = "Ann invited you to play, but the invitation is no longer open."
    assert (told(ben), [str(one) for one in ben.notifications.all()]) == ([], [closed] * 2)


def test_a_table_is_private_unless_its_host_ticks_a_box_in_plain_view(ann, ben, client_of):
    client = client_of(ann)
    client.post("/players/Ben/challenge/", {"public": "on"})
    stand_up(code=Table.objects.get().code, player_id=ann.pk)
    for path in (reverse("new_table"), "/players/Ben/challenge/"):
        box = soup(client.get(path)).find(attrs={"name": "public"})
        assert (box.has_attr("checked"), box.find_parent("details")) == (False, None)


def test_a_block_withdraws_ones_own_challenge_and_says_no_more(ann, ben, client_of):
    table = asked(ann, ben)
    block(blocker=ann, other=ben)
    assert "Ann withdrew the challenge." in client_of(ben).get(table.get_absolute_url()).text
    assert told(ann) == []


def test_a_guest_who_logs_in_as_their_own_opponent_closes_the_table(ann, guest):
    table = asked(guest, ann)
    adopt_guest(guest=guest, player=ann)
    assert (fresh(table).is_live, told(ann)) == (False, [])


def test_challenges_are_in_both_players_downloads(ann, ben, client_of):
    asked(ann, ben)
    for player in (ann, ben):
        (row,) = json.loads(client_of(player).post("/accounts/export/").getvalue())["challenges"]
        assert (row["by"], row["to"], row["accepted"]) == ("Ann", "Ben", False)


def test_last_times_options_are_the_default(ann, ben, cat, client_of):
    chosen = {"clock": str(3 * DAY), "draw": "until_playable", "round_limit": "", "rated": "on"}
    client_of(ann).post("/players/Ben/challenge/", chosen)
    page = soup(client_of(ann).get("/players/Cat/challenge/"))
    ticked = {box["name"]: box.get("value", "on") for box in page.select("input[checked]")}
    ticked["draw"] = page.select_one("[name=draw] [selected]")["value"]
    assert (ticked.items() >= chosen.items(), "public" in ticked) == (True, False)


def test_a_guest_is_challenged_unrated_and_never_slowly(ann, guest, client_of):
    path = f"/players/{guest}/challenge/"
    assert "is a guest" in client_of(ann).post(path, {"clock": DAY}).text
    assert "unrated" in client_of(ann).post(path, {"rated": "on"}, follow=True).text
    assert Table.objects.get().pool == ""


def test_a_host_keeps_seats_and_has_the_table_deal_when_full(ann, ben, cat, dev):
    table = seated(ann, players=3)
    host = {"code": table.code, "player_id": ann.pk}
    for name in ("ben", "Cat"):
        keep_seat(**host, name=name)
    with pytest.raises(RefusedError, match="Every seat is taken"):
        sit(code=table.code, player=dev)
    with pytest.raises(RefusedError, match="Ben has yet to accept"):
        start_game(**host)
    with pytest.raises(RefusedError, match="No player is called “Zed”"):
        keep_seat(**host, name="Zed")
    set_dealing(**host, when_full=True)
    stand_up(code=table.code, player_id=cat.pk)
    sit(code=table.code, player=dev)
    assert fresh(table).status == Status.WAITING
    sit(code=table.code, player=ben)
    assert fresh(table).status == Status.PLAYING
    assert told(ann) == [
        "Cat has declined the seat that you kept.",
        "Ben has taken the seat that you kept.",
        "Your game with Ben has started.",
    ]


def test_a_challenge_at_a_bigger_table_leaves_the_other_seats_open(ann, ben, cat):
    table = asked(ann, ben, rules=Rules(players=4), bots=1)
    for player in (cat, ben):
        sit(code=table.code, player=player)
    assert [seat.name for seat in fresh(table).people] == ["Ann", "Ben", "Cat"]
    assert fresh(table).status == Status.PLAYING


def test_a_guest_who_logs_in_to_the_account_that_they_invited_is_not_asked(guest, ann):
    table = seated(guest, players=3)
    keep_seat(code=table.code, player_id=guest.pk, name="Ann")
    adopt_guest(guest=guest, player=ann)
    assert [(seat.player, seat.awaits_answer) for seat in fresh(table).occupants] == [(ann, False)]
