"""The notifications that a player gets while away from a slow game."""

from games.models import Status
from games.services.play.chat import say
from games.services.play.forfeits import resign
from games.services.players.blocking import block
from tests.play import DAY, choosing, play_until, started, told


def test_a_loss_on_time_is_warned_of_and_explained(clock, ann, ben, client_of):
    table = play_until(started(ann, ben, clock=DAY), choosing(ann))
    clock.run(table, hours=19)
    assert told(ann)[-1].startswith("Time is running out for your turn in your game with Ben. Move")
    clock.run(table, hours=5)
    table = play_until(table, choosing(ann))
    clock.run(table, hours=19)
    warning = f"you forfeit. Move by {table.deadline.day} {table.deadline:%b %Y, %H:%M} UTC (in 5"
    assert warning in told(ann)[-1]
    assert clock.run(table, hours=5).status == Status.FINISHED
    assert told(ann) == ["You ran out of time, and so lost your game with Ben."]
    assert "Ann ran out of time" in client_of(ann).get(table.get_absolute_url()).text


def test_a_partners_forfeit_is_told_to_the_others(ann, ben, cat, dev):
    table = started(ann, ben, cat, dev, teams=True, clock=DAY)
    resign(code=table.code, player_id=ann.pk)
    news = "Ann has forfeited. Your game goes on, with a bot in their seat."
    assert [news in told(player) for player in (ann, ben, cat, dev)] == [False, True, True, True]


def test_chat_is_told_once_and_not_across_a_block(ann, ben, cat):
    table = started(ann, ben, cat, clock=DAY)
    block(blocker=cat, other=ann)
    for text in ("Hello", "Anyone?"):
        say(code=table.code, player_id=ann.pk, text=text)
    news = "Ann has written in your game’s chat."
    assert [told(player).count(news) for player in (ann, ben, cat)] == [0, 1, 0]
