"""A server that sends too much (64 MB) or after its socket has closed, and prints the outcome."""

import asyncio
import os
import sys

import django


async def flood(scope, receive, send):
    await receive()
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        if scope["path"] == "/stream":
            piece = {"type": "http.response.body", "body": b"x" * 16384, "more_body": True}
            await repeat(piece, receive, send)
        await send({"type": "http.response.body"})
    elif "late" in scope["path"]:
        await answer_late(receive, send)
    else:
        await send({"type": "websocket.accept"})
        await repeat({"type": "websocket.send", "text": "x" * 16384}, receive, send)


async def repeat(message, receive, send):
    closed = asyncio.ensure_future(receive())
    for _ in range(4096):
        await send(message)
        await asyncio.sleep(0)
    print("cut off" if closed.done() else "all queued", flush=True)


async def answer_late(receive, send):
    """Answer one message, after closing the socket if that is what it asks for."""
    await send({"type": "websocket.accept"})
    if (await receive())["text"] == "close":
        await send({"type": "websocket.close"})
    await send({"type": "websocket.send", "text": "late"})
    print("carried on", flush=True)


if __name__ == "__main__":
    django.setup()
    from django.conf import settings

    from matador_site.server import arrivals, daphne, slow_readers
    from tests.database import put_migrated_database

    slow_readers.UNREAD_SECONDS = 2
    arrivals.ARRIVAL_SECONDS = int(os.environ.get("ARRIVAL_SECONDS", arrivals.ARRIVAL_SECONDS))
    put_migrated_database(settings.DATA_DIR)
    daphne.Server(flood, host="127.0.0.1", port=int(sys.argv[1]), ready=lambda: None).run()
