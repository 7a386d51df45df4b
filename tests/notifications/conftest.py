import pytest

from notifications.deliveries import MAIL_JOBS, PUSH_JOBS
from tests.jobs import run_due_jobs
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
    """A function that advances the clock by `seconds`, and sends the mail and pushes then due."""

    def after(seconds=70):
        clock.advance(seconds=seconds)
        run_due_jobs(MAIL_JOBS, PUSH_JOBS)

    return after
