"""Limits on a request while it is still arriving, before Django has seen any of it."""

import time
from http import HTTPStatus
from typing import Any

from daphne.http_protocol import WebRequest
from twisted.internet.protocol import Protocol

from matador_site.server.lanes import RETRY_SECONDS
from matador_site.server.refusals import Reason, refusal_body

LARGEST_BODY = 256 * 1024
LARGEST_UPLOAD = 2 * 1024 * 1024
UPLOAD_PATHS = (b"/check/", b"/analysis/")
ARRIVAL_SECONDS = 20
MOST_ARRIVING = 1000
MOST_UPLOADS = 20
LINGER_SECONDS = 2

_arriving: dict[Any, float] = {}
"""The connections whose request has not fully arrived, and when each wait began. Oldest first."""
_uploads: set["Request"] = set()


def expect_request(channel: Any) -> None:
    _arriving.setdefault(channel, time.monotonic())
    if len(_arriving) > MOST_ARRIVING:
        _time_out(next(iter(_arriving)))


def time_out_slow_requests() -> None:
    since = time.monotonic() - ARRIVAL_SECONDS
    for channel in [channel for channel, at in _arriving.items() if at < since]:
        _time_out(channel)


class Request(WebRequest):
    """A request with a limit on its body's size. Parsing is left to Django, off the event loop."""

    def __init__(self, channel: Any, *args: Any) -> None:
        super().__init__(channel, *args, parsePOSTFormSubmission=False)
        self._is_refused, self._size, self._limit = False, 0, LARGEST_BODY
        expect_request(channel)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        if length != 0 and self.channel._path.partition(b"?")[0] in UPLOAD_PATHS:
            self._limit = LARGEST_UPLOAD
            _uploads.add(self)
        if len(_uploads) > MOST_UPLOADS and self in _uploads:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE, Reason.BUSY, seconds=RETRY_SECONDS)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        self._check_size(self._size)
        if not self._is_refused:
            super().handleContentChunk(data)

    def requestReceived(self, *args: bytes) -> None:
        _arriving.pop(self.channel, None)
        if not self._is_refused:
            super().requestReceived(*args)

    def finish(self) -> None:
        _uploads.discard(self)
        super().finish()

    def connectionLost(self, reason: object) -> None:
        _uploads.discard(self)
        super().connectionLost(reason)

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            self._refuse(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE, Reason.TOO_LARGE, size=self._limit // 1024
            )

    def _refuse(self, status: HTTPStatus, why: Reason, **details: int) -> None:
        if not self._is_refused:
            self._is_refused = True
            _uploads.discard(self)
            _answer_and_close(self.channel, status, why, **details)


class _IgnoreInput(Protocol):
    def __init__(self, replaced: Any) -> None:
        self.connectionLost = replaced.connectionLost  # type: ignore[method-assign]


def _time_out(channel: Any) -> None:
    _answer_and_close(channel, HTTPStatus.REQUEST_TIMEOUT, Reason.TOO_SLOW)


def _answer_and_close(channel: Any, status: HTTPStatus, why: Reason, **details: int) -> None:
    """Send an error, then ignore input briefly before closing. Closing at once could lose it."""
    _arriving.pop(channel, None)
    transport = channel.transport
    if transport is not None and transport.connected:
        so_far = channel.requests[-1].requestHeaders.getAllRawHeaders() if channel.requests else ()
        headers = {name.lower(): values[-1] for name, values in so_far}
        path = getattr(channel, "_path", b"").decode("latin-1")
        kind, body = refusal_body(why, path=path, headers=headers, **details)
        transport.write(
            b"HTTP/1.1 %d %s\r\nContent-Type: %s\r\nContent-Length: %d\r\n"
            b"Connection: close\r\n\r\n%s" % (status, status.phrase.encode(), kind, len(body), body)
        )
        transport.protocol = _IgnoreInput(transport.protocol)
        transport.loseWriteConnection()
        transport.reactor.callLater(LINGER_SECONDS, transport.abortConnection)
