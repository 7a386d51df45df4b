import pytest
from asgiref.sync import async_to_sync

from notifications import queue
from tests.notifications.stand_ins import certified


@pytest.fixture
def tls(tmp_path, monkeypatch):
    context, authority = certified(tmp_path)
    for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.setenv(name, authority)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return context


@pytest.fixture
def deliver(transactional_db, clock):
    """Lets so many seconds pass, and sends all that is then due."""

    async def drain():
        while await queue.send_mail() or await queue.send_pushes():
            pass

    def after(seconds=70):
        clock.advance(seconds=seconds)
        async_to_sync(drain)()

    return after
