from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, settings

from games.presence import presence
from games.services.officiating import officiate
from tests.factories import GuestFactory, UserFactory
from tests.play import fresh
from tests.staff import make_moderator

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _nothing_remembered():
    cache.clear()
    presence.clear()


@pytest.fixture
def ann(db):
    return UserFactory(username="Ann")


@pytest.fixture
def ben(db):
    return UserFactory(username="Ben")


@pytest.fixture
def cat(db):
    return UserFactory(username="Cat")


@pytest.fixture
def dev(db):
    return UserFactory(username="Dev")


@pytest.fixture
def guest(db):
    return GuestFactory()


@pytest.fixture
def moderator(db):
    return make_moderator("Mia")


@pytest.fixture
def superuser(db):
    return UserFactory(username="Sue", is_staff=True, is_superuser=True)


@pytest.fixture
def client_of():
    def make(user):
        client = Client()
        if user is not None and user.is_guest:
            session = client.session
            session["guest_id"] = user.pk
            session.save()
        elif user is not None:
            client.force_login(user)
        return client

    return make


class Clock:
    """Time stands still until a test moves it."""

    def __init__(self, traveller):
        self._traveller = traveller

    def advance(self, **amount):
        self._traveller.shift(timedelta(**amount))

    def run(self, table, **amount):
        """Let this much time pass, with the referee doing each duty as it falls due."""
        end = timezone.now() + timedelta(**amount)
        while (table := fresh(table)).due_at is not None and table.due_at <= end:
            self._traveller.move_to(max(table.due_at, timezone.now()))
            officiate(code=table.code)
        self._traveller.move_to(end)
        return table


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield Clock(traveller)
