"""Typing someone else's email address must do its owner no harm."""

from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from tests.factories import PASSWORD

OWN = "a-password-of-her-own"


def sign_up(name):
    fields = {"username": name, "email": "zoe@example.com", "password1": OWN, "password2": OWN}
    return Client().post("/accounts/signup/", fields).text


def log_in(password):
    client = Client()
    client.post("/accounts/login/", {"login": "zoe@example.com", "password": password})
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def claim(player):
    EmailAddress.objects.create(user=player, email="zoe@example.com").set_as_primary()


def test_an_unconfirmed_claim_stops_neither_a_sign_up_nor_a_log_in(ann):
    claim(ann)
    assert sign_up("Zoe") == ""
    zoe = User.objects.get(username="Zoe", email="zoe@example.com")
    assert log_in(PASSWORD) == ann
    assert [log_in(OWN) for _ in range(7)] == [zoe] * 7
    assert Client().post("/accounts/login/", {"login": "Ann", "password": PASSWORD}).url == "/"


def test_guesses_at_a_shared_address_are_limited(ann):
    claim(ann)
    sign_up("Zoe")
    assert [log_in(password) for password in ["guess"] * 5 + [OWN]] == [None] * 6


def test_a_confirmed_address_is_its_owners_alone(ann):
    claim(ann)
    sign_up("Zoe")
    EmailAddress.objects.exclude(user=ann).update(verified=True)
    assert (log_in(PASSWORD), log_in(OWN).username) == (None, "Zoe")
    assert "already registered" in sign_up("Zara")
