import re

import pytest
from django.db import IntegrityError

from accounts.models import User
from games.models import Table
from games.services.players.guests import expire_guests
from tests.factories import PASSWORD, GuestFactory, UserFactory
from tests.play import fresh, play_out, seated, started


def sign_up(client, name, **fields):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return client.post("/accounts/signup/", {"username": name, **passwords, **fields})


def log_in(client, name, password=PASSWORD):
    client.post("/accounts/login/", {"login": name, "password": password})
    return "_auth_user_id" in client.session


def test_sign_up_needs_no_email_and_log_in_ignores_case(db, client):
    assert sign_up(client, "Zoe").status_code == 302
    client.post("/accounts/logout/")
    assert not log_in(client, "Zoe", "wrong")
    assert log_in(client, "zOE")


def test_names_are_unique_whatever_their_case(ann, client):
    assert "That name is taken" in sign_up(client, "aNN").text
    with pytest.raises(IntegrityError):
        UserFactory(username="ANN")


def test_a_password_can_be_changed(ann, client_of, client):
    new = {"password1": "another-long-one", "password2": "another-long-one"}
    client_of(ann).post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert log_in(client, "Ann", "another-long-one")


def test_reset_is_not_offered_without_mail(ann, client, client_of):
    assert "password/reset" not in client.get("/accounts/login/").text
    assert "password/reset" not in client_of(ann).get("/accounts/password/change/").text
    assert client.get("/accounts/password/reset/").status_code == 404


def test_reset_works_with_mail(db, client, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    zoe = UserFactory(username="Zoe", email="zoe@example.com")
    zoe.emailaddress_set.create(email=zoe.email, verified=True, primary=True)
    assert "password/reset" in client.get("/accounts/login/").text
    client.post("/accounts/password/reset/", {"email": "zoe@example.com"})
    form = client.get(re.search(r"http://\S+/key/\S+", mailoutbox[0].body)[0]).url
    client.post(form, {"password1": "another-long-one", "password2": "another-long-one"})
    assert log_in(client, "Zoe", "another-long-one")


def test_signing_up_keeps_a_guests_games_seat_and_invitation(ann, guest, client_of):
    past, live = play_out(started(guest, ann, target=25)), started(guest, ann)
    response = sign_up(client_of(guest), "Zoe", next=live.get_absolute_url())
    assert response.url == live.get_absolute_url()
    assert [fresh(table).occupants[0].name for table in (past, live)] == ["Zoe", "Zoe"]
    assert not User.objects.filter(is_guest=True).exists()


def test_signing_up_keeps_a_guests_face(guest, client_of):
    sign_up(client_of(guest), "Zoe")
    assert User.objects.get(username="Zoe").shown_face == guest.shown_face


def test_logging_in_keeps_a_guests_seat(ann, ben, guest, client_of):
    table = seated(guest, ben)
    assert log_in(client_of(guest), "Ann")
    assert (fresh(table).occupants[0].player, fresh(table).host) == (ann, ann)


def test_logging_in_never_gives_one_player_two_seats(ann, guest, client_of):
    table = seated(ann, guest)
    assert log_in(client_of(guest), "Ann")
    assert [seat.player for seat in fresh(table).occupants] == [ann]


def test_unused_guests_expire_and_other_peoples_games_stay_whole(clock, ann):
    alone, met_ann, active = GuestFactory.create_batch(3)
    play_out(started(alone, "casual", target=25))
    shared = play_out(started(met_ann, ann, target=25))
    clock.advance(days=31)
    recent = play_out(started(active, "casual", target=25))
    expire_guests()
    assert set(Table.objects.all()) == {shared, recent}
    guests = User.objects.filter(is_guest=True).values_list("pk", "is_active")
    assert dict(guests) == {met_ann.pk: False, active.pk: True}


def test_a_player_can_be_blocked_and_unblocked(ann, ben, client_of):
    client = client_of(ann)
    assert "Unblock" in client.post("/accounts/block/Ben/", follow=True).text
    assert "Unblock" not in client.post("/accounts/unblock/Ben/", follow=True).text
