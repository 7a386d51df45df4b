"""Every form, sent twice by a browser that never saw the first answer."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.models import User
from games.models import Table
from moderation.models import ModerationEntry
from tests.factories import PASSWORD
from tests.play import seated, started
from tests.routes import path_to, routes
from tests.staff import act

BROWSER = {"Origin": "http://testserver", "Accept": "text/html"}
SIGN_UP = {"username": "Zoe", "password1": PASSWORD, "password2": PASSWORD}


def twins(client):
    client.cookies["csrftoken"] = "a" * 32
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return client, twin


def rows():
    return {model.__name__: list(model.objects.values()) for model in apps.get_models()}


@pytest.mark.parametrize("name", sorted(set(dict(routes())) - {"health", "export", "hint"}))
@pytest.mark.slow
def test_a_second_press_changes_nothing_and_gets_the_same_answer(ann, ben, cat, client_of, name):
    table = started(ben, ann) if name in {"say", "resign"} else seated(ben, ann, cat, players=4)
    fields = {"seat": 2, "preset": "hello", "password": PASSWORD}
    first, second = twins(client_of(ben))
    path = path_to(name, table)
    answer = first.post(path, fields, headers=BROWSER)
    after_one = rows()
    again = second.post(path, fields, headers=BROWSER)
    assert (again.status_code, again.get("Location")) == (
        answer.status_code,
        answer.get("Location"),
    )
    assert rows() | {"Session": None} == after_one | {"Session": None}


@pytest.mark.parametrize("headers", [BROWSER, {}], ids=["browser", "program"])
def test_a_visitor_who_joins_twice_is_one_guest_who_owns_the_seat(ann, client, headers):
    table, browsers = seated(ann, players=3), twins(client)
    for browser in browsers:
        browser.post(f"/t/{table.code}/sit/", headers=headers)
    guest = User.objects.get(is_guest=True)
    assert [browser.session["guest_id"] for browser in browsers] == [guest.pk] * 2


def test_signing_up_twice_at_once_leaves_both_presses_logged_in(transactional_db, guest, client_of):
    def press(browser):
        try:
            return browser.post("/accounts/signup/", SIGN_UP).status_code
        finally:
            connection.close()

    browsers = twins(client_of(guest))
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(press, browsers)) == [302, 302]
    assert [browser.get("/accounts/").status_code for browser in browsers] == [200, 200]


def test_a_program_that_asks_for_two_tables_gets_two(ann, client_of):
    client, _ = twins(client_of(ann))
    for _ in range(3):
        client.post("/tables/new/")
    assert Table.objects.count() == 3


def test_a_sanction_confirmed_twice_is_one_sanction(ann, moderator):
    for hours in (24, 24, 1):
        act(moderator, "suspend", ann, hours=hours)
    assert (ann.sanctions.count(), ModerationEntry.objects.count()) == (2, 2)
