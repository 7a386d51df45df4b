import pytest

from accounts.people.following import follow
from games.selectors.people import MATCHES, known_players, public_games_by_player
from games.services.players.blocking import block
from realtime.presence import SITE, presence
from tests.factories import UserFactory
from tests.markup import soup
from tests.play import beat, started


def names(page):
    return [name.text for name in soup(page).select(".rows a b")]


@pytest.mark.parametrize("typed", ["ann", " ANN ", "\u200bAnn"])
def test_search_finds_every_player_with_the_nearest_first(ann, guest, client, typed):
    for name in ("Joanna", "Annie"):
        UserFactory(username=name)
    UserFactory(username="Anne", is_active=False)
    assert names(client.get("/players/", {"q": typed})) == ["Ann", "Annie", "Joanna"]
    assert "Nobody has" in client.get("/players/", {"q": "%"}).text


def test_following_twice_is_once_and_a_result_offers_it(ann, ben, client_of):
    client, table = client_of(ann), beat(ann, ben).get_absolute_url()
    assert "/players/Ben/follow/" in client.get(table).text
    for _ in range(2):
        client.post("/players/Ben/follow/")
    assert (ann.follows.count(), "/follow/" in client.get(table).text) == (1, False)
    assert "cannot follow yourself" in client.post("/players/Ann/follow/", follow=True).text
    client.post("/players/Ben/unfollow/")
    assert not ann.follows.exists()


def test_a_long_list_of_followed_players_comes_in_pages(ann, client_of):
    followed = UserFactory.create_batch(MATCHES + 1)
    for other in followed:
        follow(follower=ann, other=other)
    first, second = (names(client_of(ann).get("/players/", {"page": n})) for n in (1, 2))
    assert (len(first), sorted(first + second)) == (MATCHES, sorted(map(str, followed)))


def test_home_lists_those_online_first_each_to_challenge_or_watch(ann, ben, cat, dev, client_of):
    follow(follower=ann, other=ben)
    follow(follower=ann, other=dev)
    beat(ann, cat)
    on_show = started(cat, "casual", public=True)
    private = started(dev, "casual")
    for player in (cat, dev):
        presence.enter(SITE, str(player.pk), "tab")
    page = client_of(ann).get("/")
    people = soup(page).select_one("#people")
    assert [link["href"] for link in people.select(".button")] == [
        "/players/Dev/challenge/",
        on_show.get_absolute_url(),
        "/players/Ben/challenge/",
    ]
    assert private.code not in page.text


def test_a_blocker_shows_as_online_only_where_anyone_could_see_them(ann, ben, client_of):
    follow(follower=ann, other=ben)
    block(blocker=ben, other=ann)
    online = frozenset({str(ben.pk)})
    assert [one.is_online for one in known_players(ann).now(online, public_games_by_player())] == [
        False
    ]
    table = started(ben, "casual", public=True)
    assert [one.watch for one in known_players(ann).now(online, public_games_by_player())] == [
        table.code
    ]
    for viewer in (ann, None):
        assert "Offline" in client_of(viewer).get(table.get_absolute_url()).text
        assert table.code in client_of(viewer).get("/").text
