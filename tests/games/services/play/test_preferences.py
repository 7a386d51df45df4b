from datetime import timedelta

import pytest

from accounts.models import User
from games.bots.search import real_choices
from games.models import Author
from games.rules import SeatView
from games.services.players.guests import adopt_guest
from games.services.players.preferences import set_preferences
from tests.play import fresh, play_until, started, to_act


def with_choices(player, test):
    def condition(table):
        view = SeatView.of(table.game, table.seat_of(player.pk).number)
        return view.legal_moves and not view.plays_itself and test(len(real_choices(view)))

    return condition


def test_an_only_move_plays_itself_only_by_preference(clock, ann, ben, client_of):
    table = play_until(started(ann, ben, clock=30), with_choices(ann, lambda n: n == 1))
    assert clock.run(table, seconds=5).moves == table.moves
    set_preferences(player=ann, fast_pace=False, auto_play=True)
    assert fresh(table).deadline == table.deadline
    page = client_of(ann).get(table.get_absolute_url()).text
    assert ("You have only one move, so it is played for you." in page, "is-yours" in page) == (
        True,
        False,
    )
    made = len(table.game.round.history)
    authors = clock.run(table, seconds=0.1).transcript.authors(len(table.game.rounds))
    assert authors[made:] == [Author.FORCED]


def test_a_real_choice_is_never_made_for_a_player(clock, ann, ben):
    set_preferences(player=ann, fast_pace=True, auto_play=True)
    table = play_until(started(ann, ben), with_choices(ann, lambda n: n > 1))
    assert clock.run(table, minutes=5).moves == table.moves


@pytest.mark.parametrize(("is_alone", "seconds"), [(True, 0.36), (False, 0.9)])
def test_the_faster_pace_is_for_a_player_alone_with_bots(clock, ann, ben, is_alone, seconds):
    set_preferences(player=ann, fast_pace=True, auto_play=False)
    table = started(ann, "casual", "casual" if is_alone else ben)
    table = play_until(table, lambda table: to_act(table).bot)
    assert table.due_at - table.idle_since == timedelta(seconds=seconds)


def test_a_visitors_preferences_are_kept_and_come_with_them(ann, client):
    response = client.post("/preferences/?next=/rules/", {"fast_pace": "on", "auto_play": "off"})
    assert response.url == "/rules/"
    page = client.get("/preferences/").text
    assert (page.count(" checked"), "Opponents can tell" in page) == (2, True)
    adopt_guest(guest=User.objects.get(is_guest=True), player=ann)
    assert list(User.objects.values_list("fast_pace", "auto_play")) == [(True, False)]
    assert client.post("/preferences/?next=//example.com/").url == "/preferences/"
