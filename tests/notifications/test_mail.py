import logging
import re
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.test import Client, override_settings

from matador_site.error_mail import Handler
from notifications.kinds import Kind
from notifications.services import mark_read, notify
from realtime.models import Job
from tests.notifications.stand_ins import HANG, MailServer
from tests.play import DAY, choosing, play_until, started
from tests.server import free_port, wait_for


@pytest.fixture
def server(tls, settings, deliver, ann):
    EmailAddress.objects.create(user=ann, email="ann@example.com", verified=True).set_as_primary()
    with MailServer(tls) as server:
        settings.MAIL_ENABLED, settings.EMAIL_USE_TLS = True, True
        settings.EMAIL_BACKEND = "notifications.mail.QueueBackend"
        settings.SENDING_EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "matador", "secret"
        yield server


def challenged(player, by):
    notify(player.pk, Kind.CHALLENGE, "/t/abc/", about=by)


def test_a_mail_arrives_once_and_one_click_stops_the_rest(server, deliver, ann, ben):
    challenged(ann, ben)
    challenged(ben, ann)
    deliver()
    deliver()
    (mail,) = server.received
    assert (mail["To"], mail["Subject"]) == ("ann@example.com", "[Matador] Ben has challenged you.")
    assert "http://127.0.0.1:8000/t/abc/" in mail.get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path, program = (
        urlsplit(mail["List-Unsubscribe"].strip(" <>")).path,
        Client(enforce_csrf_checks=True),
    )
    assert program.post(path.replace(f"/{ann.pk}.", f"/{ben.pk}.")).status_code == 404
    for method, total in ((program.get, 2), (program.post, 2)):
        assert method(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
        challenged(ann, ben)
        deliver()
        assert len(server.received) == total
    assert not Job.objects.exists()


def test_only_chosen_topics_that_are_still_unread_are_sent(server, deliver, ann, ben, client_of):
    client_of(ann).post("/inbox/settings/", {"mail": ["results"]})
    challenged(ann, ben)
    for link in ("/t/one/", "/t/two/"):
        notify(ann.pk, Kind.WON, link, about=ben)
    mark_read(ann.pk, link="/t/one/")
    deliver()
    assert ["/t/two/" in mail.get_content() for mail in server.received] == [True]


def test_a_run_of_turns_makes_one_mail_which_names_no_tile(server, deliver, ann, ben):
    for seed in range(3):
        play_until(started(ann, ben, clock=DAY, seed=seed), choosing(ann))
        mark_read(ann.pk, kind=Kind.STARTED)
        deliver()
    (mail,) = server.received
    assert mail.get_content().startswith("It is your turn in your game with Ben.\r\nhttp")
    words = re.sub(r"http\S+", "", mail["Subject"] + mail.get_content())
    assert not re.search(r"\d|blank|double|matador \w+ and", words)


def test_a_turn_that_is_read_in_time_does_not_take_the_next_ones_mail_with_it(server, deliver, ann):
    for link in ("/t/one/", "/t/two/"):
        notify(ann.pk, Kind.YOUR_TURN, link)
    mark_read(ann.pk, link="/t/one/")
    deliver()
    assert ["/t/two/" in mail.get_content() for mail in server.received] == [True]


def test_allauths_mail_waits_in_the_queue_too(server, deliver, client):
    client.post("/accounts/password/reset/", {"email": "ann@example.com"})
    assert (server.received, Job.objects.count()) == ([], 1)
    deliver(0)
    assert "/accounts/password/reset/key/" in server.received[0].get_content()


@pytest.mark.parametrize("trouble", ["451 Later", HANG, "closed", "wrong password", "untrusted"])
def test_a_failure_backs_off_and_loses_nothing(server, deliver, ann, ben, trouble):
    wrong = {
        HANG: {"EMAIL_TIMEOUT": 1},
        "closed": {"EMAIL_PORT": free_port()},
        "wrong password": {"EMAIL_HOST_PASSWORD": "guess"},
    }
    with override_settings(**wrong.get(trouble, {})), pytest.MonkeyPatch.context() as broken:
        if trouble == "untrusted":
            broken.delenv("SSL_CERT_FILE")
        elif trouble in {"451 Later", HANG}:
            server.answers.append(trouble)
        challenged(ann, ben)
        deliver()
    deliver(1)
    assert (server.received, Job.objects.get().failures) == ([], 1)
    deliver(1)
    assert (len(server.received), Job.objects.count()) == (1, 0)


def test_a_refused_address_fails_for_good_and_the_admin_shows_no_link(
    server, deliver, client, superuser, client_of
):
    server.answers.append("550 No such person")
    client.post("/accounts/password/reset/", {"email": "ann@example.com"})
    deliver()
    assert list(Job.objects.values_list("due_at", "data")) == [(None, {})]
    page = client_of(superuser).get("/admin/realtime/job/").text
    assert "Recipient refused (550)" in page


def test_mail_is_in_the_language_of_the_last_visit_until_one_is_chosen(
    server, deliver, ann, ben, client_of
):
    client = client_of(ann)
    client.get("/rules/", headers={"accept-language": "es-AR"})
    for _ in range(2):
        challenged(ann, ben)
        deliver()
        client.post("/accounts/language/", {"language": "en"})
    subjects = [mail["Subject"].removeprefix("[Matador] ") for mail in server.received]
    assert subjects == ["Ben te ha retado.", "Ben has challenged you."]
    assert "deja de recibir" in server.received[0].get_content()


def test_an_address_that_is_not_confirmed_gets_no_notification(server, deliver, ann, ben):
    EmailAddress.objects.update(verified=False)
    challenged(ann, ben)
    deliver()
    assert (server.received, Job.objects.count()) == ([], 0)


@pytest.mark.parametrize("step", ["MAIL", "DATA"])
@pytest.mark.parametrize(("answer", "is_final"), [("550 No", True), ("451 Later", False)])
def test_a_5xx_at_any_step_fails_for_good(server, deliver, ann, ben, step, answer, is_final):
    server.answers_to[step].append(answer)
    challenged(ann, ben)
    deliver()
    assert (Job.objects.get().due_at is None) == is_final


def test_every_try_has_the_same_message_id(server, deliver, ann, ben):
    server.answers_to["DATA"].append("451 Later")
    for _ in range(2):
        challenged(ann, ben)
        deliver()
    ids = [mail["Message-ID"] for mail in server.received]
    assert (len(ids), ids[0] == ids[1] != ids[2]) == (3, True)


@pytest.mark.slow
def test_a_server_that_is_slow_to_accept_gets_one_copy(server, deliver, ann, ben):
    server.seconds_to_accept = 11
    challenged(ann, ben)
    deliver()
    assert (len(server.received), Job.objects.count()) == (1, 0)


def test_the_host_is_mailed_the_first_error_of_a_run(server, settings):
    settings.ERROR_EMAIL, handler = "host@example.com", Handler()
    for text in ("It\nbroke", "Again"):
        handler.handle(logging.makeLogRecord({"msg": text}))
    (mail,) = wait_for(lambda: server.received)
    assert (mail["To"], mail["Subject"]) == ("host@example.com", "[http://127.0.0.1:8000] It broke")


def test_a_turn_that_a_later_one_has_replaced_is_not_sent(server, deliver, ann):
    notify(ann.pk, Kind.YOUR_TURN, "/t/abc/")
    deliver(30)
    notify(ann.pk, Kind.YOUR_TURN, "/t/abc/")
    deliver(40)
    assert server.received == []
    deliver(30)
    assert len(server.received) == 1


def test_mail_waits_while_the_host_has_turned_it_off(server, deliver, ann, ben):
    challenged(ann, ben)
    with override_settings(MAIL_ENABLED=False):
        deliver()
    assert (server.received, Job.objects.get().failures) == ([], 0)
    deliver(3600)
    assert len(server.received) == 1
    challenged(ann, ben)
    with override_settings(MAIL_ENABLED=False):
        deliver(91 * DAY)
    assert not Job.objects.exists()
