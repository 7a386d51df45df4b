import pytest

from accounts.blocking import set_block
from accounts.refusals import RefusedError
from games.selectors.chat import chat_for
from games.services.play.chat import say
from games.services.play.forfeits import resign
from tests.play import started


def read(table, reader):
    return [str(message) for message in chat_for(table.code, reader.pk)]


@pytest.mark.parametrize("text", ["مرحبا 你好 🁣", "👩‍👩‍👧", "字" * 300])
def test_any_script_is_kept_as_written(ann, ben, text):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text=text)
    assert read(table, ben) == [text]


def test_a_message_is_shown_as_text(ann, ben, client_of):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text="<img src=x> {{ 7 }}")
    assert "&lt;img src=x&gt; {{ 7 }}" in client_of(ben).get(table.get_absolute_url()).text


@pytest.mark.parametrize(
    ("text", "reason"), [("x" * 301, "at most 300"), (" \n", "Write something")]
)
def test_a_message_has_a_length(ann, ben, text, reason):
    with pytest.raises(RefusedError, match=reason):
        say(code=started(ann, ben).code, player_id=ann.pk, text=text)


def test_messages_are_rate_limited(clock, ann, ben):
    table = started(ann, ben)
    for _ in range(5):
        say(code=table.code, player_id=ann.pk, preset="hello")
    with pytest.raises(RefusedError, match="Wait"):
        say(code=table.code, player_id=ann.pk, text="more")
    clock.advance(seconds=15)
    say(code=table.code, player_id=ann.pk, text="more")
    assert read(table, ben) == ["Hello"] * 5 + ["more"]


def test_guests_and_rated_teams_have_presets_only(ann, ben, cat, dev, guest):
    teams = started(ann, ben, cat, dev, teams=True, pool="teams")
    for table, player in ((teams, ann), (started(ben, guest), guest)):
        with pytest.raises(RefusedError, match="phrases"):
            say(code=table.code, player_id=player.pk, text="I hold 2-5")
        say(code=table.code, player_id=player.pk, preset="luck", text="I hold 2-5")
        assert read(table, ben) == ["Good luck"]


def test_spectators_cannot_write(ann, ben, cat):
    with pytest.raises(RefusedError, match="Spectators"):
        say(code=started(ann, ben).code, player_id=cat.pk, preset="hello")


def test_a_block_hides_messages_from_the_blocker_only(ann, ben, cat):
    table = started(ann, ben, cat)
    say(code=table.code, player_id=ann.pk, text="boo")
    set_block(blocker=ben, other=ann, blocked=True)
    assert (read(table, ben), read(table, cat)) == ([], ["boo"])


def test_after_a_game_its_chat_is_for_its_players_alone(ann, ben, cat, guest, client_of):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text="Between us")

    def readers():
        path = table.get_absolute_url()
        return [
            "Between us" in client_of(user).get(path, headers=headers).text
            for user in (ann, ben, cat, guest, None)
            for headers in ({}, {"HX-Request": "true"})
        ]

    assert readers() == [True] * 10
    resign(code=table.code, player_id=ben.pk)
    assert readers() == [True] * 4 + [False] * 6
