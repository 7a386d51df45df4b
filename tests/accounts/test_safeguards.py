"""Names, rate limits, and a player's own data."""

import json
import re
from itertools import count

import pytest
from django.core.exceptions import ValidationError
from django.test import Client

from accounts.models import User
from accounts.people.names import check_name, likeness
from games.models import Message, Rating
from games.models.labels import LEVEL_LABELS
from games.models.transcript import Transcript
from games.selectors import export
from games.selectors.ratings import ledger_faults
from games.services.play.chat import say
from tests.factories import PASSWORD, UserFactory
from tests.play import beat, fresh, started


@pytest.mark.parametrize(
    "name",
    [
        *("Bi11_Corn", "BlllCom", "bill-c0rn", "Adm1n", "TheAdmin", "mod_ann", "M0derator7"),
        *("Guest-1", "guest_1", "Demo-Ann", "Deleted-3", "AnnBot", "Matador", "st4ff"),
        *(f"{level}{end}" for level in LEVEL_LABELS for end in ("", "bot", "-bot-2")),
    ],
)
def test_a_name_that_passes_for_another_is_refused(db, name):
    UserFactory(username="BillCorn")
    with pytest.raises(ValidationError):
        check_name(name)


@pytest.mark.parametrize("name", ["Talbot", "Badminton", "Modest", "MatadorFan", "Demon", "Ann2"])
def test_an_innocent_name_can_sign_up(ann, client, name):
    client.post(
        "/accounts/signup/", {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    )
    assert User.objects.get(username=name).likeness == likeness(name)


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/"])
def test_log_in_is_refused_after_five_wrong_passwords(superuser, client, path):
    ports = count(1)

    def log_in(password):
        name = superuser.username
        return Client(headers={"host": f"localhost:{next(ports)}"}).post(
            path, {"login": name, "username": name, "password": password}
        )

    assert log_in(PASSWORD).status_code == 302
    for _ in range(5):
        log_in("wrong")
    assert "Too many failed" in log_in(PASSWORD).text


@pytest.mark.parametrize("path", ["/accounts/signup/", "/tables/practice/"])
@pytest.mark.slow
def test_sign_ups_and_new_guests_are_limited_and_told_when_to_try_again(db, clock, path):
    answers = [Client().post(path) for _ in range(201)]
    assert [answer.status_code for answer in answers].index(429) == 200
    assert ("Try again in a minute." in answers[-1].text, answers[-1]["Retry-After"]) == (
        True,
        "60",
    )


@pytest.mark.slow
def test_a_hundred_people_at_one_address_get_in_though_a_third_mistype(db, clock):
    for number in range(100):
        name, client = f"Pupil{number:x}x{number}", Client()
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        if number % 3 == 0:
            assert client.post("/accounts/signup/", form | {"password2": "?"}).status_code == 200
        assert client.post("/accounts/signup/", form).status_code == 302
        for password in ("wrong", "wrong again") * (number % 3 == 0):
            Client().post("/accounts/login/", {"login": name, "password": password})
        log_in = Client().post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert log_in.status_code == 302


def test_a_download_has_ones_own_data_and_no_live_secret(ann, ben, client_of):
    beat(ann, ben)
    live = started(ann, ben)
    say(code=live.code, player_id=ann.pk, text="Mine")
    say(code=live.code, player_id=ben.pk, text="Theirs")
    data = json.loads(client_of(ann).post("/accounts/export/").getvalue())
    assert [message["text"] for message in data["messages"]] == ["Mine"]
    assert [len(game["rounds"]) for game in data["games"]] == [1, 0]
    assert data["ratings"][0]["value"] == 1520


def test_a_download_comes_in_pieces_and_replays_no_game(ann, ben, client_of, monkeypatch):
    codes = [beat(ann, ben).code for _ in range(5)]
    monkeypatch.setattr(export, "GAMES_AT_ONCE", 2)
    monkeypatch.delattr(Transcript, "game")
    pieces = list(client_of(ann).post("/accounts/export/"))
    assert len(pieces) == 5
    assert [game["code"] for game in json.loads(b"".join(pieces))["games"]] == codes


def test_deleting_anonymises_and_leaves_other_peoples_games_whole(ann, ben, client_of):
    past, live = beat(ben, ann), started(ann, ben, pool="duel")
    say(code=live.code, player_id=ann.pk, text="Hello")
    client = client_of(ann)
    client.post("/accounts/delete/", {"password": "wrong"})
    assert fresh(live).is_live
    client.post("/accounts/delete/", {"password": PASSWORD})
    assert (fresh(live).winner, Rating.objects.get(player=ben).wins) == (1, 2)
    assert not Message.objects.exists()
    assert list(ledger_faults()) == []
    for path in (
        "/players/Ben/",
        "/leaderboard/",
        f"/t/{past.code}/",
        f"/t/{past.code}/record.json",
    ):
        assert not re.search(r"\bAnn\b", client_of(ben).get(path).text), path
    assert client.get("/accounts/").status_code == 302


def test_deactivating_a_user_in_the_admin_locks_them_out(ann, superuser, client_of):
    client = client_of(ann)
    client_of(superuser).post(f"/admin/accounts/user/{ann.pk}/change/", {"username": "Ann"})
    assert client.get("/accounts/").status_code == 302
    assert "inactive" in client.post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).url
