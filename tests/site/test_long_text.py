"""No regular expression or Unicode look-up runs on input before its length has been checked."""

import json
import re
import sys
from contextlib import contextmanager
from urllib.parse import quote, quote_from_bytes

import pytest
from django import forms
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from accounts.words.text import plain, strip_invisible
from api.tokens import make_token
from api.urls import api
from tests.play import play_out, reviewed, seated, started
from tests.routes import path_to, routes
from tests.server import ROOT
from tests.site.test_malformed import FIELDS

pytestmark = pytest.mark.slow

LONG = 5200
AWKWARD = "a" + "".join(run * (LONG // 4) for run in (" ", "\u0301\u0316", "\u200b", "1-")) + "a"
FORM = "application/x-www-form-urlencoded"
# Fields that views read for themselves, with no form.
LOOSE = "name salt move next invitation language key seen q page by ticked step revoke sanction"
# A record and a host's own pages may be longer than this.
MAY_BE_LONG = {"record", "about", "privacy"}


@contextmanager
def long_work():
    """Collects the places in our code at which a long text reaches `re` or `unicodedata`."""
    places = set()

    def watch(frame, event, called):
        if event != "c_call":
            return
        is_pattern = isinstance(getattr(called, "__self__", None), re.Pattern)
        if not (is_pattern or called.__module__ == "unicodedata"):
            return
        if frame.f_globals["__name__"] == "re" or frame.f_code.co_name == "<genexpr>":
            frame = frame.f_back
        file = frame.f_code.co_filename
        is_ours = file.startswith(str(ROOT)) and "site-packages" not in file
        if is_ours and any(isinstance(v, str) and len(v) >= LONG for v in frame.f_locals.values()):
            places.add(f"{frame.f_code.co_name}, from {frame.f_back.f_code.co_qualname}")

    sys.setprofile(watch)
    try:
        yield places
    finally:
        sys.setprofile(None)


@pytest.fixture(autouse=True)
def quote_unwatched(monkeypatch):
    """Stop watching while an address is quoted. That uses no regex, and is slow to watch."""

    def unwatched(*arguments):
        watch = sys.getprofile()
        sys.setprofile(None)
        quoted = quote_from_bytes(*arguments)
        sys.setprofile(watch)
        return quoted

    monkeypatch.setattr("urllib.parse.quote_from_bytes", unwatched)


def text_fields(form=forms.BaseForm):
    """The name of every text field of every form, ours or not."""
    fields = getattr(form, "base_fields", {}).items()
    own = {name for name, field in fields if isinstance(field, forms.CharField)}
    return own.union(*map(text_fields, form.__subclasses__()))


def send(client, path, fields):
    cache.clear()
    query = "&".join(f"{name}={value}" for name, value in fields.items())
    with transaction.atomic(), long_work() as places:
        answers = [
            client.get(path, QUERY_STRING=query.encode().decode("latin-1")),
            client.post(path, query, FORM),
        ]
        transaction.set_rollback(True)
    assert places == set(), (path[:50], list(fields)[:3])
    assert max(answer.status_code for answer in answers) < 500


def test_the_watch_sees_a_text_that_is_cleaned_unchecked():
    with long_work() as places:
        strip_invisible(AWKWARD)
        assert not places
        plain(AWKWARD)
    assert places


@pytest.mark.parametrize("role", ["visitor", "guest", "superuser"])
def test_every_route_with_every_field(superuser, guest, ben, client_of, role):
    user = {"visitor": None, "guest": guest, "superuser": superuser}[role]
    table = seated(superuser, players=3)
    paths = [path_to(name, table) for name, _route in routes() if name != "health"]
    paths += [path for path in FIELDS if "/" in path]
    paths += ["/pad/?new", "/admin/accounts/user/add/", "/admin/accounts/site/1/change/"]
    paths += ["/admin/games/table/", "/accounts/password/reset/", "/accounts/reauthenticate/"]
    names = (text_fields() | {*LOOSE.split(), "name1"}) - MAY_BE_LONG
    for path in paths:
        send(client_of(user), path, dict.fromkeys(names, AWKWARD))


def test_each_field_alone(superuser, ben, client_of):
    finished = reviewed(play_out(started(superuser, ben, target=25)))
    tables = {"replay": finished, "retry": finished, "say": started(superuser, ben)}
    for route, names in FIELDS.items():
        path = route if "/" in route else path_to(route, tables.get(route) or seated(superuser))
        user = None if route.endswith(("signup/", "login/")) else superuser
        for name in set(names.split()) - MAY_BE_LONG:
            send(client_of(user), path, dict.fromkeys(names.split(), "1") | {name: AWKWARD})


def test_every_address(superuser, client_of):
    patterns = [pattern for _name, pattern in routes() if "<" in pattern]
    for pattern in [*patterns, "/api/v1/players/<name>", "/<anything>"]:
        send(client_of(superuser), re.sub("<.*>", quote(AWKWARD), pattern), {})


def test_every_field_of_the_api(ann, ben):
    ann.is_bot = True
    ann.save()
    client = Client(headers={"Authorization": f"Bearer {make_token(player=ann, name='Test')}"})
    schema, code = api.get_openapi_schema(path_prefix="/api/v1/"), started(ann, ben).code
    for route, operations in schema["paths"].items():
        path = route.format(code=code, name="Ben", pool="duel")
        for operation in operations.values():
            for parameter in operation["parameters"]:
                send(client, path, {parameter["name"]: AWKWARD})
    for route in (route for route, operations in schema["paths"].items() if "post" in operations):
        for body in ("NewTable", "Move", "Salt"):
            for name in schema["components"]["schemas"][body]["properties"]:
                text = json.dumps({name: AWKWARD} | ({"version": 1} if name == "move" else {}))
                with transaction.atomic(), long_work() as places:
                    answer = client.post(
                        route.format(code=code, name="Ben"), text, "application/json"
                    )
                    transaction.set_rollback(True)
                assert (answer.status_code < 500, places) == (True, set()), (route, name)
