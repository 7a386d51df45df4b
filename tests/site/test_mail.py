"""The real server, sending through a mail server that stalls."""

import pytest

from tests.factories import PASSWORD
from tests.notifications.stand_ins import HANG, MailServer, certified
from tests.server import Server, manage, wait_for
from tests.site.remote import Remote

pytestmark = pytest.mark.slow


def test_a_stall_holds_up_no_sign_up_and_a_kill_loses_no_mail(cluster, tmp_path):
    context, authority = certified(tmp_path)
    addresses = [f"zoe{number}@example.com" for number in range(12)]
    with MailServer(context) as mail:
        mail.answers += [HANG] * 12
        site = cluster | {
            "EMAIL_URL": mail.url,
            "MATADOR_FROM_EMAIL": "site@matador.test",
            "SSL_CERT_FILE": authority,
        }
        with Server(**site) as server:
            for number, address in enumerate(addresses):
                with Remote(server.url) as player:
                    passwords = {"password1": PASSWORD, "password2": PASSWORD}
                    player.post(
                        "/accounts/signup/", username=f"Zoe{number}x", email=address, **passwords
                    )
                    assert player.http.get("/healthz").is_success
            wait_for(lambda: mail.stalled)
            server.kill()
            assert mail.received == []
            mail.answers.clear()
            # Make the jobs due now, instead of waiting for the killed process's claim to run out.
            manage("shell", "-c", "Job.objects.update(due_at='2020-01-01T00:00Z')", **site)
            server.start()
            wait_for(lambda: len(mail.received) == len(addresses))
    assert sorted(message["To"] for message in mail.received) == sorted(addresses)
