"""Usernames and guests' names: accents, other spellings and look-alikes."""

import html
from urllib.parse import quote

import pytest
from django.test import Client

from accounts.models import User
from games.models import Seek
from games.services.players.deletion import delete_account
from tests.factories import PASSWORD, UserFactory
from tests.play import beat, fresh, seated
from tests.staff import act

SPELLINGS = [
    "josé muñoz",
    "JOSÉ MUÑOZ",
    "Jose Munoz",
    "Jose\u0301 Mun\u0303oz",
    " José  Muñoz ",
    "José\u00a0Muñoz",
    "jose-munoz",
    "JoséMuñ0z",
    "\uff2aosé Muñoz",
]


def sign_up(name, client=None, path="/accounts/signup/"):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post(path, fields)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Jose\u0301  Muñoz", "José Muñoz"),
        ("Seán O\u2019Brien", "Seán O'Brien"),
        *((name, name) for name in ("Łukasz_Żółć", "Søren-7", "Nguyễn Thị", "Weiß")),
    ],
)
def test_a_real_name_is_taken_and_has_its_page(db, client, typed, kept):
    assert sign_up(typed).status_code == 302
    player = User.objects.get(username=kept)
    for path in (player.get_absolute_url(), player.get_absolute_url()[:-1] + ")."):
        assert kept in html.unescape(client.get(path, follow=True).text)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_is_the_same_name(client, ann, spelling):
    beat(jose := UserFactory(username="José Muñoz"), ann)
    assert "That name is" in sign_up(spelling).text
    for path in (f"/players/{quote(spelling)}/", "/players/", "/leaderboard/"):
        assert "José Muñoz" in client.get(path, {"q": spelling[:-2]}).text
    client.post("/accounts/login/", {"login": spelling, "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(jose.pk)


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Jo\u200bsé", "invisible"),
        ("José\u200e", "invisible"),
        ("Jo\u3164sé", "invisible"),
        ("Jos\u0301\u0301\u0301e", "loose accent"),
        ("J\u043esé", "another alphabet"),
        ("\u0391nn", "another alphabet"),
        ("Ann/Ben", "cannot have “/”"),
        ("'Ann", "begins with"),
        ("Ádmin Ana", "staff"),
        ("Guest Ana", "own use"),
        ("Invitado7K3M", "own use"),
        ("W" * 31, "at most 30"),
    ],
)
def test_a_name_that_could_deceive_is_refused_with_the_reason(db, name, why):
    assert why in sign_up(name).text
    assert not User.objects.exists()


def test_search_finds_a_name_from_the_middle_of_a_look_alike(client, db):
    UserFactory(username="Bérnard")
    assert all("Bérnard" in client.get("/players/", {"q": q}).text for q in ("ber", "nard"))


def test_a_guest_may_give_a_name_and_is_shown_as_a_guest(ann, client_of):
    table = seated(ann, players=3)
    path, one, other = table.get_absolute_url(), Client(), Client()
    one.post(f"{path}sit/", {"name": " Abuela  Inés"})
    for name, why in [("abuela ines", "has that name"), ("ann", "has that name"), ("Mod", "staff")]:
        assert why in other.post(f"{path}sit/", {"name": name}, follow=True).text
    assert (len(fresh(table).occupants), User.objects.count()) == (2, 2)
    other.post(f"{path}sit/")
    other.post(f"{path}sit/", {"name": "Pepe"})
    page = client_of(ann).get(path, headers={"accept-language": "es"}).text
    assert ("Abuela Inés (invitado)" in page, "Pepe (invitado)" in page) == (True, True)


def test_signing_up_carries_on_with_sitting_down_or_quick_pair(ann):
    table, sitter, seeker, dawdler = (
        seated(ann, pool="duel", clock=30),
        Client(),
        Client(),
        Client(),
    )
    path = table.get_absolute_url()
    form = sitter.post(f"{path}sit/?by=signup", {"salt": "ab"}).url
    assert sign_up("Rosa", sitter, form).url == path
    assert (fresh(table).occupants[1].name, fresh(table).occupants[1].salt) == ("Rosa", "ab")
    sign_up("Luis", seeker, seeker.post("/quick-pair/").url)
    dawdler.post("/quick-pair/")
    sign_up("Late", dawdler)
    assert Seek.objects.get().player.username == "Luis"


def test_a_guest_keeps_no_name_that_clashes_and_none_against_a_moderator(ann, moderator):
    first, second, one, other = seated(ann, players=3), seated(ann), Client(), Client()
    for client, table in ((one, first), (other, second)):
        client.post(f"{table.get_absolute_url()}sit/", {"name": "Ana"})
    other.post(f"{first.get_absolute_url()}sit/")
    assert [seat.name[:6] for seat in fresh(first).occupants] == ["Ann", "Ana (g", "Guest-"]
    act(moderator, "rename", User.objects.get(nickname="Ana"), name="Rosa")
    one.post(f"{first.get_absolute_url()}sit/", {"name": "Ana"})
    assert fresh(first).occupants[1].name == "Rosa (guest)"


def test_no_name_can_keep_an_account_from_being_deleted(ann):
    UserFactory(username=f"deleted{ann.pk}")
    delete_account(player=ann)
    assert User.objects.named(f"Deleted-{ann.pk}").get() == ann
