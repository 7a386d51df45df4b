import gc
import secrets
import shutil
from datetime import timedelta
from random import Random

import pytest
import time_machine
from asgiref.sync import sync_to_async
from channels.layers import channel_layers
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone, translation
from django.utils.translation import trans_real
from hypothesis import HealthCheck, settings

from games.services.referee import acts
from games.services.referee.acts import act_on
from games.services.referee.loop import referee
from realtime.allowance import allowance_of
from realtime.presence import presence
from tests.database import migrated_database
from tests.factories import GuestFactory, UserFactory
from tests.play import fresh
from tests.pseudo import LANGUAGE, PseudoTranslation
from tests.seeded.sitecustomize import YOUNG_OBJECTS, seeded_secrets
from tests.staff import make_moderator
from tests.tab import Tab

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
gc.set_threshold(YOUNG_OBJECTS)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings, pytestconfig):
    """On SQLite, put a migrated database in place, and have Django use it as it is."""
    if connection.vendor != "sqlite":
        return pytestconfig.getoption("reuse_db")
    shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def _seeded_deals(request, monkeypatch):
    for name, stand_in in seeded_secrets(request.node.nodeid).items():
        monkeypatch.setattr(secrets, name, stand_in)
    monkeypatch.setattr(acts, "_rng", Random(request.node.nodeid))


@pytest.fixture(autouse=True)
def _nothing_remembered():
    cache.clear()
    presence.clear()
    translation.deactivate()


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


@pytest.fixture
async def connect(transactional_db, settings, client_of):
    """A function that opens a socket to the real ASGI application. The referee makes no pauses."""
    settings.MATADOR_PACE = 0
    channel_layers.backends.clear()
    allowance_of.cache_clear()
    tabs = []

    async def open_tab(user, table_or_path, **options):
        client = await sync_to_async(client_of)(user)
        path = getattr(table_or_path, "code", None)
        tab = Tab(f"/ws/t/{path}/" if path else table_or_path, client, **options)
        if await tab.open():
            tabs.append(tab)
            return tab
        return None

    yield open_tab
    for tab in tabs:
        await tab.close()
    await referee.stop()


@pytest.fixture
def pseudo(settings, monkeypatch):
    """Add the pseudo-language of `tests.pseudo` to the site, and return its code."""
    settings.LANGUAGES = [*settings.LANGUAGES, (LANGUAGE, "Pseudo")]
    monkeypatch.setitem(trans_real._translations, LANGUAGE, PseudoTranslation(LANGUAGE))
    return LANGUAGE


class Clock:
    """Time stands still until a test moves it."""

    def __init__(self, traveller):
        self._traveller = traveller

    def advance(self, **amount):
        self._traveller.shift(timedelta(**amount))

    def run(self, table, **amount):
        """Let this much time pass, with the referee doing each thing as it falls due."""
        end = timezone.now() + timedelta(**amount)
        while (table := fresh(table)).due_at is not None and table.due_at <= end:
            self._traveller.move_to(max(table.due_at, timezone.now()))
            act_on(code=table.code, clocks_ran_until=timezone.now())
        self._traveller.move_to(end)
        return table


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield Clock(traveller)
