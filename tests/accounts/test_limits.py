"""The rate limiter for requests."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from allauth.account import urls as allauth_urls
from allauth.account.models import EmailAddress
from django.test import RequestFactory
from django.urls import reverse

from accounts.pages.limits import TooOftenError, count_against_limit
from accounts.pages.middleware import ALLAUTH_LIMITS
from matador_site.local_cache import LocalCache


def wait_after_a_try(address="192.0.2.1", key=""):
    """Make one attempt. Return 0 if it is allowed, or else the seconds to wait."""
    try:
        count_against_limit(RequestFactory().get("/", REMOTE_ADDR=address), "test", key=key)
    except TooOftenError as error:
        return error.retry_after
    return 0


def test_the_wait_is_until_every_limit_has_room_and_a_refused_try_costs_nothing(settings, clock):
    settings.RATE_LIMITS = {"test": [(2, 60, "key"), (3, 3600, "key")]}
    assert wait_after_a_try() == 0
    clock.advance(seconds=10)
    assert [wait_after_a_try() for _ in range(4)] == [0, 50, 50, 50]
    clock.advance(seconds=50)
    assert [wait_after_a_try(), wait_after_a_try(), wait_after_a_try(key="other")] == [0, 3540, 0]


@pytest.mark.parametrize(
    ("one", "other", "is_shared"),
    [
        ("192.0.2.1", "192.0.2.2", False),
        ("2001:db8::1", "2001:db8::ffff", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_a_household_is_one_address(settings, one, other, is_shared):
    settings.RATE_LIMITS = {"test": [(1, 60, "address")]}
    assert (wait_after_a_try(one), bool(wait_after_a_try(other))) == (0, is_shared)


def test_tries_that_arrive_together_are_all_counted(settings, monkeypatch):
    def attempt(_number):
        with suppress(TooOftenError):
            count_against_limit(None, "test")
            return 1
        return 0

    def slow_get(*arguments, get=LocalCache.get):
        found = get(*arguments)
        time.sleep(0.001)
        return found

    settings.RATE_LIMITS = {"test": [(5, 60, "key")]}
    monkeypatch.setattr(LocalCache, "get", slow_get)
    with ThreadPoolExecutor(8) as threads:
        assert sum(threads.map(attempt, range(40))) == 5


@pytest.mark.parametrize("route", [*ALLAUTH_LIMITS, "account_reset_password"])
def test_each_of_allauths_forms_is_limited(settings, ann, client_of, route):
    action = ALLAUTH_LIMITS.get(route, "reset_password")
    assert action in settings.RATE_LIMITS
    settings.RATE_LIMITS, settings.MAIL_ENABLED = {action: [(1, 60, "key")]}, True
    arguments = {"uidb36": "1", "key": "any"} if route.endswith("from_key") else {}
    client, path = client_of(ann), reverse(route, kwargs=arguments)
    answers = [client.post(path, {"email": "ann@example.com"}) for _ in range(2)]
    assert [answer.status_code == 429 for answer in answers] == [False, True]
    assert client.get(path).status_code != 429


def test_every_route_of_allauth_is_limited_or_needs_no_limit():
    limited_in_the_view = {"account_reset_password"}
    harmless = {
        *("account_logout", "account_inactive", "account_email_verification_sent"),
        *("account_confirm_email", "account_reset_password_done"),
        "account_reset_password_from_key_done",
    }
    turned_off = {
        *("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
        "account_confirm_login_code",
    }
    routes = {route.name for route in allauth_urls.urlpatterns}
    assert routes == {*ALLAUTH_LIMITS, *limited_in_the_view, *harmless, *turned_off}


def test_no_code_is_mailed_in_place_of_a_password(settings, ann, client_of, mailoutbox):
    settings.MAIL_ENABLED = True
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True).set_as_primary()
    client_of(ann).post(reverse("account_request_reauthentication_code"))
    assert mailoutbox == []


def test_visitors_whose_sessions_have_ended_share_no_limit(db, client):
    assert {client.post(reverse("account_change_password")).status_code for _ in range(7)} == {302}
