import re
import time

import pytest
from django.utils.http import http_date
from py_vapid import Vapid

from games.services.seating.challenges import challenge
from games.services.seating.tables import TableOptions
from notifications import push
from notifications.kinds import Kind
from notifications.models import Subscription
from notifications.services import notify
from notifications.subscriptions import subscribe
from realtime.models import Job
from tests.factories import PASSWORD
from tests.notifications.stand_ins import HANG, PushService
from tests.play import DAY


@pytest.fixture
def service(tls, settings, deliver):
    settings.PUSH_ENABLED, settings.PUSH_KEY = True, "A" * 42 + "E"
    settings.SITE_URL = "https://matador.test"
    with PushService(tls) as service:
        yield service


@pytest.fixture
def browser(service, settings, ann, client_of):
    settings.PUSH_SERVICES = rf"127\.0\.0\.1:{service.server_port}"
    client = client_of(ann)
    for _ in range(2):
        client.post("/inbox/push/", service.subscription)
    return client


def won(player):
    notify(player.pk, Kind.WON, "/t/abc/")


def test_the_push_that_arrives_decrypts_and_is_signed_with_the_sites_key(
    service, browser, deliver, ann
):
    assert "Alerts are on" in browser.get("/inbox/settings/").text
    won(ann)
    deliver()
    ((headers, body),) = service.requests
    told = {"title": "Matador", "text": "You won your game with a bot.", "link": "/t/abc/"}
    assert service.decrypted(body) == told
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={push.public_key()}")


@pytest.mark.parametrize(
    ("answer", "wait", "requests", "is_kept"),
    [
        (404, 999, 1, False),
        (410, 999, 1, False),
        (401, 999, 1, False),
        (403, 999, 1, False),
        (406, 120, 2, True),
        (429, 119, 1, True),
        (429, 120, 2, True),
        (503, 120, 2, True),
        (HANG, 2, 2, True),
        (400, 999, 1, True),
        (307, 999, 1, True),
    ],
)
def test_each_answer_of_a_push_service(
    service, browser, deliver, ann, monkeypatch, answer, wait, requests, is_kept
):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 1)
    service.answers.append(answer)
    won(ann)
    deliver()
    deliver(wait)
    assert (len(service.requests), Subscription.objects.exists()) == (requests, is_kept)
    assert Job.objects.filter(due_at=None).exists() == (answer in {400, 307})


@pytest.mark.parametrize(
    ("endpoint", "is_taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b_c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://jmt17.google.com/fcm/send/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com.example.test/a", False),
        ("https://fcm.googleapis.com@example.test/a", False),
        ("https://example.test/web.push.apple.com/", False),
        ("https://example.test\\.push.apple.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_known_services_are_taken(service, ann, client_of, endpoint, is_taken):
    """Nothing is notified here, so no request is ever made to any of these."""
    fields = service.subscription | {"endpoint": endpoint}
    page = client_of(ann).post("/inbox/push/", fields, follow=True).text
    assert (Subscription.objects.exists(), "cannot send alerts to this browser" in page) == (
        is_taken,
        not is_taken,
    )


def test_a_key_that_is_no_point_on_the_curve_is_refused(service, browser):
    page = browser.post("/inbox/push/", service.subscription | {"p256dh": "B" * 87}, follow=True)
    assert "key could not be read" in page.text


def test_logging_out_ends_that_browsers_and_a_new_password_every_one(browser, ann, client_of):
    subscribe(player=ann, session=client_of(ann).session, endpoint="https://other.test/")
    browser.post("/accounts/logout/")
    assert Subscription.objects.get().endpoint == "https://other.test/"
    new = {"oldpassword": PASSWORD, "password1": "another-seven-1", "password2": "another-seven-1"}
    client_of(ann).post("/accounts/password/change/", new)
    assert not Subscription.objects.exists()


def test_a_push_says_how_urgent_it_is_and_how_long_it_is_of_use(
    service, browser, deliver, ann, ben, cat
):
    for maker, seconds in ((ben, 30), (cat, DAY)):
        challenge(maker=maker, opponent=ann, options=TableOptions(clock=seconds))
    won(ann)
    deliver(10)
    sent = [headers for headers, _body in service.requests]
    assert [(h["Urgency"], int(h["TTL"]) + 10) for h in sent] == [
        ("high", 300),
        ("normal", 7 * DAY),
        ("low", 3 * DAY),
    ]
    assert len({re.fullmatch("[0-9a-f]{32}", h["Topic"])[0] for h in sent}) == 3
    assert len({h["Authorization"] for h in sent}) == 1


def test_retry_after_may_be_a_date(service, browser, deliver, ann):
    service.answers, service.retry_after = [429], http_date(time.time() + 600)
    won(ann)
    for seconds, requests in ((10, 1), (589, 1), (1, 2)):
        deliver(seconds)
        assert len(service.requests) == requests


def test_a_worker_may_renew_only_what_its_player_asked_for(browser, ann, client_of):
    Subscription.objects.all().delete()
    assert browser.get("/inbox/push/renewal/").json()["key"] == push.public_key()
    browser.post("/inbox/push/stop/")
    assert [c.get("/inbox/push/renewal/").json() for c in (browser, client_of(ann))] == [{}, {}]
