import pytest

from accounts.people.blocking import set_block
from accounts.refusals import RefusedError
from games.bots import Level
from games.models import Message
from games.services.play.chat import say
from games.services.play.forfeits import resign
from games.services.seating.hosting import add_bot, clear_seat
from tests.play import said, seated, started


@pytest.mark.parametrize("text", ["مرحبا 你好 🁣", "👩‍👩‍👧", "字" * 300])
def test_any_script_is_kept_as_written(ann, ben, text):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text=text)
    assert said(table, ben) == [text]


def test_a_message_is_shown_as_text(ann, ben, client_of):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text="<img src=x> {{ 7 }}")
    assert "&lt;img src=x&gt; {{ 7 }}" in client_of(ben).get(table.get_absolute_url()).text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x" * 301, "at most 300"),
        *(
            (blank, "Write something")
            for blank in (" \n", "\u200b\u200b", "\u3164\u2800\ufe0f\u00ad")
        ),
    ],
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
    assert said(table, ben) == ["Hello"] * 5 + ["more"]


def test_guests_and_rated_teams_have_presets_only(ann, ben, cat, dev, guest):
    teams = started(ann, ben, cat, dev, teams=True, pool="teams")
    for table, player in ((teams, ann), (started(ben, guest), guest)):
        with pytest.raises(RefusedError, match="phrases"):
            say(code=table.code, player_id=player.pk, text="I hold 2-5")
        say(code=table.code, player_id=player.pk, preset="luck", text="I hold 2-5")
        assert said(table, ben) == ["Good luck"]


def test_spectators_cannot_write(ann, ben, cat):
    with pytest.raises(RefusedError, match="Spectators"):
        say(code=started(ann, ben).code, player_id=cat.pk, preset="hello")


def test_a_block_hides_messages_from_the_blocker_only(ann, ben, cat):
    table = started(ann, ben, cat)
    say(code=table.code, player_id=ann.pk, text="boo")
    set_block(blocker=ben, other=ann, blocked=True)
    assert (said(table, ben), said(table, cat)) == ([], ["boo"])


def test_after_a_game_its_chat_is_for_its_players_alone(ann, ben, cat, guest, client_of):
    table = started(ann, ben, "casual")
    started(cat, guest)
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


def test_a_line_cannot_turn_the_text_beside_it_round(ann, ben, client_of):
    table = started(ann, ben)
    say(code=table.code, player_id=ann.pk, text="new\u2069\u202e")
    Message.objects.create(table=table, author=ann, text="old\u2069\u202e")
    page = client_of(ben).get(table.get_absolute_url()).text
    assert ("<bdi>new</bdi>" in page, "<bdi>old</bdi>" in page) == (True, True)


def test_a_line_sent_twice_at_once_is_said_once(clock, ann, ben):
    table = started(ann, ben)
    for wait in (0, 0.25, 2):
        clock.advance(seconds=wait)
        say(code=table.code, player_id=ann.pk, text="Hi")
    assert said(table, ben) == ["Hi", "Hi"]


def test_a_team_table_is_rated_and_limited_to_phrases_only_without_a_bot(ann, ben, client_of):
    table = seated(ann, ben, players=4, teams=True, pool="teams", clock=30)

    def frame():
        return client_of(ben).get(table.get_absolute_url(), headers={"HX-Request": "true"}).text

    for number in (2, 3):
        add_bot(code=table.code, player_id=ann.pk, number=number, level=Level.CASUAL)
    clear_seat(code=table.code, player_id=ann.pk, number=2)
    assert ("rated team game" in frame(), "Unrated" in frame(), "say-text" in frame()) == (
        False,
        True,
        True,
    )
    clear_seat(code=table.code, player_id=ann.pk, number=3)
    assert all(text in frame() for text in ("rated team game", "Rated teams", "1500"))
