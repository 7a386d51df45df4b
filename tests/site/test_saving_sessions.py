"""Sessions are renewed, and a request is answered truly when its session cannot be saved."""

from contextlib import contextmanager
from itertools import count

import pytest
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import OperationalError, connection
from django.test import Client

from tests.factories import PASSWORD, UserFactory
from tests.play import seated


@contextmanager
def down_after(statements):
    """Let this many statements through, and yield a list of those that then fail."""
    numbers, failed = count(), []

    def run_or_fail(execute, sql, *rest):
        if next(numbers) < statements:
            return execute(sql, *rest)
        failed.append(sql)
        raise OperationalError

    with connection.execute_wrapper(run_or_fail):
        yield failed


@pytest.mark.parametrize("is_member", [True, False], ids=["member", "visitor"])
@pytest.mark.parametrize(
    ("method", "path", "usual"),
    [("get", "/", 200), ("get", "/t/{code}/", 200), ("post", "/t/{code}/sit/", 302)],
)
def test_a_request_is_answered_as_usual_or_says_that_the_database_is_down(
    transactional_db, is_member, method, path, usual
):
    statuses = []
    for statements in count():
        table, client = seated(UserFactory()), Client(raise_request_exception=False)
        if is_member:
            client.force_login(UserFactory())
        with down_after(statements) as failed:
            statuses.append(getattr(client, method)(path.format(code=table.code)).status_code)
        if not failed:
            break
    assert set(statuses) <= {usual, 503}, statuses
    assert statuses[-1] == usual
    assert len(statuses) > 1


def test_a_log_in_that_is_not_saved_is_never_answered_as_if_it_were(transactional_db):
    for statements in count():
        client, fields = Client(), {"login": UserFactory().username, "password": PASSWORD}
        cache.clear()
        with down_after(statements) as failed:
            status = client.post("/accounts/login/", fields).status_code
        assert status == (302 if SESSION_KEY in client.session else 503)
        if not failed:
            break
    assert status == 302


def test_a_page_outlives_a_log_out_in_another_tab(ann, client_of):
    def log_out_first(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            Session.objects.all().delete()
            logged_out.append(sql)
        return execute(sql, *rest)

    client, logged_out = client_of(ann), []
    with connection.execute_wrapper(log_out_first):
        assert client.get("/").status_code == 200
    assert logged_out


def test_a_session_is_renewed_once_a_day(guest, client_of, clock):
    client, cookie = client_of(guest), settings.SESSION_COOKIE_NAME
    for _ in range(3):
        clock.advance(seconds=settings.SESSION_COOKIE_AGE - 60)
        assert [cookie in client.get("/").cookies for _ in range(2)] == [True, False]
    assert client.session["guest_id"] == guest.pk
