"""Who may do each thing at a table. Everyone else is told why not, and changes nothing."""

from datetime import timedelta

import pytest
from django.contrib.messages import get_messages
from django.core import serializers
from django.utils import timezone

from accounts.models import User
from accounts.refusals import RefusedError
from games.models import Message, Seat, Table
from games.refusals import Refusal
from games.services.play.forfeits import resign
from games.services.play.turns import play_move
from games.services.seating.rematch import rematch_table
from tests.play import (
    beat,
    choosing,
    fresh,
    greedy_move,
    on_one_device,
    play_until,
    seated,
    started,
)
from tests.routes import TABLE_ACTIONS, path_to


def waiting(ann, ben):
    return seated(ann, ben, players=3)


def anns_turn(ann, other):
    return play_until(started(ann, other), choosing(ann))


def between_rounds(ann, ben):
    return play_until(started(ann, ben), lambda table: table.game.round.ended)


def with_away(number):
    def make(ann, ben):
        table = started(ann, ben)
        table.seats.filter(number=number).update(away_since=timezone.now() - timedelta(hours=1))
        return table

    return make


def long_waiting_for_ben(ann, ben):
    table = play_until(started(ann, ben), choosing(ben))
    Table.objects.update(idle_since=timezone.now() - timedelta(hours=1))
    return table


def asked_to_pause(ann, ben):
    table = started(ann, ben)
    table.seats.filter(player=ben).update(wants_pause=True)
    return table


def offered(ann, ben):
    return rematch_table(code=beat(ann, ben).code, player_id=ben.pk)


# Each action's set-up and fields, then the refusal for an outsider, and the refusal (if any) for
# Ben, who has a seat. Ann may do every action.
HOST_ONLY = (Refusal.NOT_HOST, Refusal.NOT_HOST)
CASES = {
    "sit": (offered, {}, Refusal.TABLE_FULL, None),
    "decline": (offered, {}, Refusal.NO_SEAT, None),
    "stand_up": (waiting, {}, Refusal.NO_SEAT, None),
    "add_bot": (waiting, {"seat": 2}, *HOST_ONLY),
    "clear_seat": (waiting, {"seat": 1}, *HOST_ONLY),
    "move_seat_up": (waiting, {"seat": 1}, *HOST_ONLY),
    "keep_seat": (waiting, {"player": "Cat"}, *HOST_ONLY),
    "set_dealing": (waiting, {"when_full": "true"}, *HOST_ONLY),
    "start": (seated, {}, *HOST_ONLY),
    "move": (anns_turn, {}, Refusal.WATCHING, Refusal.NOT_YOUR_TURN),
    "continue": (between_rounds, {}, Refusal.WATCHING, None),
    "come_back": (with_away(0), {}, Refusal.WATCHING, None),
    "stop_waiting": (with_away(1), {}, Refusal.WATCHING, Refusal.NOBODY_OVERDUE),
    "hand_over": (long_waiting_for_ben, {}, Refusal.WATCHING, Refusal.NOBODY_GONE),
    "pause": (started, {}, Refusal.WATCHING, None),
    "play_on": (asked_to_pause, {}, Refusal.WATCHING, None),
    "resign": (started, {}, Refusal.WATCHING, None),
    "rematch": (beat, {}, Refusal.NOT_A_PLAYER, None),
    "say": (started, {"preset": "hello"}, Refusal.SPECTATOR_CHAT, None),
    "show": (lambda ann, ben: on_one_device(ann), {}, Refusal.WATCHING, Refusal.WATCHING),
    "hint": (lambda ann, ben: anns_turn(ann, "casual"), {}, Refusal.WATCHING, Refusal.WATCHING),
}


def everything():
    rows = [row for model in (Table, Seat, Message) for row in model.objects.order_by("pk")]
    return serializers.serialize("python", rows), User.objects.count()


def test_every_action_has_a_case():
    assert set(CASES) == set(TABLE_ACTIONS)


@pytest.mark.parametrize("name", CASES)
def test_an_action_is_refused_to_all_but_those_it_is_for(
    ann, ben, cat, guest, moderator, superuser, client_of, name
):
    make, fields, outsiders, bens = CASES[name]
    table = fresh(make(ann, ben))
    if name == "move":
        fields = {"move": greedy_move(table), "version": table.version}

    def told(user):
        response = client_of(user).post(path_to(name, table), fields)
        return [str(message) for message in get_messages(response.wsgi_request)]

    before = everything()
    refused = dict.fromkeys((None, guest, cat, moderator, superuser), outsiders)
    for user, refusal in (refused | ({ben: bens} if bens else {})).items():
        assert (told(user), everything()) == ([refusal.label], before), user
    if name == "hint":
        assert told(ann)[0].startswith("<b>Best move:")
    else:
        assert (told(ann), everything() != before) == ([], True)


@pytest.mark.parametrize("refusal", [Refusal.FORFEITED, Refusal.DEACTIVATED])
def test_a_seat_that_is_no_longer_theirs_takes_no_move(ann, ben, cat, refusal):
    table = play_until(started(ann, ben, cat), choosing(ann))
    if refusal == Refusal.FORFEITED:
        resign(code=table.code, player_id=ann.pk)
    else:
        User.objects.filter(pk=ann.pk).update(is_active=False)
    with pytest.raises(RefusedError) as refused:
        play_move(
            code=table.code, player_id=ann.pk, move=greedy_move(table), version=fresh(table).version
        )
    assert (refused.value.code, fresh(table).moves) == (refusal, table.moves)
