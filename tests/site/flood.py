"""A server whose sockets send up to 64 MB, and say whether they were cut off first."""

import asyncio
import sys

import django


async def flood(scope, receive, send):
    await receive()
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    await send({"type": "websocket.accept"})
    closed = asyncio.ensure_future(receive())
    for _ in range(4096):
        await send({"type": "websocket.send", "text": "x" * 16384})
        await asyncio.sleep(0)
    print("cut off" if closed.done() else "all queued", flush=True)


if __name__ == "__main__":
    django.setup()
    from django.core.management import call_command

    from matador_site.server import Server

    call_command("migrate", verbosity=0)
    Server(flood, host="127.0.0.1", port=int(sys.argv[1]), ready=lambda: None).run()
