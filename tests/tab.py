"""A test client for a socket, which reads frames as a browser's tab would."""

import math
import re
from random import Random

from channels.testing import WebsocketCommunicator

from matador_site.asgi import application

PATIENCE_SECONDS = 10


def offered_moves(html):
    return re.findall(r'<button name="move" value="([^"]+)"', html)


class Tab:
    def __init__(self, path, client, origin="http://localhost", host="localhost", language="en"):
        self.client = client
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())
        headers = {"host": host, "origin": origin, "cookie": cookies, "accept-language": language}
        self.socket = WebsocketCommunicator(
            application, path, [(name.encode(), value.encode()) for name, value in headers.items()]
        )
        self.frames = []
        self.version = self.status = None
        self.is_open = False

    async def open(self):
        self.is_open, _ = await self.socket.connect(PATIENCE_SECONDS)
        if self.is_open:
            await self.read()
        else:
            await self.socket.disconnect()
        return self.is_open

    async def close(self):
        if self.is_open:
            self.is_open = False
            await self.socket.disconnect(timeout=PATIENCE_SECONDS)

    async def read(self):
        frame = await self.socket.receive_from(PATIENCE_SECONDS)
        self.frames.append(frame)
        if found := re.search(r'data-version="(\d+)" data-status="(\w+)"', frame):
            self.version, self.status = int(found[1]), found[2]
        return frame

    async def read_until(self, text):
        while text not in (frame := await self.read()):
            pass
        return frame

    async def send(self, **message):
        await self.socket.send_json_to(message)

    async def play_out(self, seed=0, until_version=math.inf):
        """Make a random move whenever there is one to choose, until the game is over."""
        rng, answered = Random(seed), None
        while self.status == "playing" and self.version < until_version:
            if "is-yours" in self.frames[-1] and answered != self.version:
                answered = self.version
                await self.send(move=rng.choice(offered_moves(self.frames[-1])), version=answered)
            await self.read()
