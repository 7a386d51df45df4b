import pytest
from py_vapid import Vapid

from notifications import push
from notifications.kinds import Kind
from notifications.models import Delivery, Subscription
from notifications.services import notify
from notifications.subscriptions import subscribe
from tests.factories import PASSWORD
from tests.notifications.stand_ins import HANG, PushService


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
    assert "gets pushes" in browser.get("/inbox/settings/").text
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
    assert Delivery.objects.filter(due_at=None).exists() == (answer in {400, 307})


@pytest.mark.parametrize(
    ("endpoint", "is_taken"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b_c", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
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
    assert (Subscription.objects.exists(), "not one that we know" in page) == (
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
