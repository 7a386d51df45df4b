"""What the site stores agrees with what `/privacy/` says."""

import pickle
from importlib import import_module

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.test import Client

from accounts.models import User
from accounts.people.following import follow
from api.tokens import make_token
from clubs.services.clubs import create_club
from games.services.play.chat import say
from games.services.players.blocking import block
from games.services.players.deletion import delete_account
from matador_site.local_cache import sweep_cache
from puzzles.services import give_up
from realtime.chores import chores
from tests.factories import PASSWORD
from tests.play import beat
from tests.puzzles.solving import todays

ADDRESS = "203.0.113.77"


def stored():
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    return repr([rows, [session.get_decoded() for session in Session.objects.all()]])


def signed_up():
    client = Client(REMOTE_ADDR=ADDRESS, headers={"accept-language": "es"})
    fields = {"username": "Zelda", "email": "zelda@example.com"}
    client.post("/accounts/signup/", fields | {"password1": PASSWORD, "password2": PASSWORD})
    for login in fields.values():
        Client(REMOTE_ADDR=ADDRESS).post("/accounts/login/", {"login": login, "password": PASSWORD})
    client.get("/rules/")
    return User.objects.get(username="Zelda")


def test_all_that_goes_with_an_account_goes(ben, cat):
    zelda = signed_up()
    User.objects.filter(pk=zelda.pk).update(large_tiles=True, last_choices={"length": "full"})
    zelda.refresh_from_db()
    assert zelda.browser_language == "es"
    say(code=beat(zelda, ben).code, player_id=zelda.pk, text="Zelda was here")
    follow(follower=zelda, other=ben)
    block(blocker=zelda, other=cat)
    make_token(player=zelda, name="Zelda’s bot")
    create_club(director=zelda, name="Zelda’s club", is_open=True)
    give_up(puzzle=todays(), player=zelda)
    delete_account(player=zelda)

    assert "zelda" not in stored().lower()
    left, blank = User.objects.filter(pk=zelda.pk).values().get(), User(is_active=False)
    differing = {name for name, value in left.items() if value != getattr(blank, name)}
    assert differing == {"id", "username", "likeness", "password", "date_joined"}
    assert (left["date_joined"].year, left["password"][0]) == (1970, "!")
    naming_them = {
        link.related_model._meta.label
        for link in User._meta.get_fields(include_hidden=True)
        if link.auto_created and not link.concrete
        if link.related_model._base_manager.filter(**{link.field.name: zelda}).exists()
    }
    assert naming_them <= {
        *("games.Table", "games.Seat", "games.Rating", "puzzles.Solver"),
        "notifications.Notification",
    }


def test_a_network_address_is_never_stored_and_leaves_memory_in_an_hour(db, clock):
    signed_up()
    assert ADDRESS not in stored()
    counts = {key for key in cache._cache if "limit:" in key}
    assert counts
    assert ADDRESS.encode() not in pickle.dumps(cache._cache)
    clock.advance(hours=1, seconds=1)
    sweep_cache()
    assert counts.isdisjoint(cache._cache)


def test_the_server_sweeps_by_itself(db):
    import_module("matador_site.asgi")
    assert sweep_cache in [chore.work for chore in chores]
