"""A mail server and a push service on loopback, with real TLS, which can be made to misbehave."""

import asyncio
import email
import json
import os
import ssl
from email import policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import http_ece
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from tests.server import free_port

HANG = "hang"


def certified(directory):
    """Make a TLS context for a server. Return it with the path of its authority's certificate."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(directory / "authority.pem")
    return context, str(directory / "authority.pem")


class MailServer:
    """An SMTP server that requires STARTTLS and a log-in. `answers` scripts its replies to RCPT."""

    def __init__(self, context):
        self.port, self.answers, self.received, self.stalled = free_port(), [], [], 0
        self.answers_to = {"MAIL": [], "DATA": []}
        self.seconds_to_accept = 0
        self.url = f"smtp+tls://matador:secret@127.0.0.1:{self.port}"
        self._controller = Controller(
            self,
            hostname="127.0.0.1",
            port=self.port,
            tls_context=context,
            require_starttls=True,
            auth_required=True,
            authenticator=lambda *given: AuthResult(
                success=given[-1].password == b"secret", handled=False
            ),
        )

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *exception):
        self._controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        answer = self.answers.pop(0) if self.answers else "250 OK"
        if answer == HANG:
            self.stalled += 1
            await asyncio.sleep(60)
        envelope.rcpt_tos.append(address)
        return answer

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(email.message_from_bytes(envelope.content, policy=policy.default))
        await asyncio.sleep(self.seconds_to_accept)
        return (self.answers_to["DATA"] or ["250 OK"]).pop(0)

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return (self.answers_to["MAIL"] or ["250 OK"]).pop(0)


class PushService(ThreadingHTTPServer):
    """A fake push service. It also holds the subscribing browser's keys, to decrypt pushes."""

    def __init__(self, context):
        super().__init__(("127.0.0.1", 0), _Push)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.answers, self.requests, self.closing = [], [], Event()
        self.retry_after = "120"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": f"https://127.0.0.1:{self.server_port}/send/1",
            "p256dh": urlsafe_base64_encode(point),
            "auth": urlsafe_base64_encode(self._auth),
        }

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def decrypted(self, body):
        return json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._auth))


class _Push(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(
            (self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        status = self.server.answers.pop(0) if self.server.answers else 201
        if status == HANG:
            self.server.closing.wait(60)
            return
        self.send_response(status)
        self.send_header("Retry-After", self.server.retry_after)
        for header in [("Location", "/elsewhere"), ("Content-Length", "0")]:
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *arguments):
        pass
