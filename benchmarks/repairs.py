"""How soon a table in Chromium repairs a frame that was lost, and notices a line that has died."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import Page, WebSocketRoute, async_playwright

from benchmarks.contenders import matador
from benchmarks.scenarios import Figures, Scenarios
from tests import chromium

SETTLE_SECONDS = 3
PLAY = "(choice) => choice.form.requestSubmit(choice)"

scenarios = Scenarios()


class Line:
    """Stands between a page and the server, and can lose what the server sends."""

    frames_to_lose = 0.0
    heard_at = lost_at = 0.0

    def carry(self, socket: WebSocketRoute) -> None:
        def relay(frame: str | bytes) -> None:
            if self.frames_to_lose:
                self.frames_to_lose, self.lost_at = self.frames_to_lose - 1, time.monotonic()
            else:
                self.heard_at = time.monotonic()
                socket.send(frame)

        socket.connect_to_server().on_message(relay)


@asynccontextmanager
async def new_game(root: Path) -> AsyncIterator[tuple[Page, Page, Line]]:
    """Yield the leader's page, and the other player's page and line just after it heard a frame."""
    with matador(1, root=root, free_draw=True) as (server, [(code, sessions)]):
        async with async_playwright() as playwright:
            path, seats = chromium.find(playwright), []
            browser = await playwright.chromium.launch(executable_path=path, args=chromium.FLAGS)
            for session in sessions:
                page, line = await browser.new_page(), Line()
                cookie = {"name": "sessionid", "value": session, "url": server.url}
                await page.context.add_cookies([cookie])
                await page.route_web_socket(re.compile("/ws/t/"), line.carry)
                await page.goto(f"{server.url}/t/{code}/")
                seats.append((page, line))
            if await page.locator(".is-yours").count():
                seats.reverse()
            (moving, _), (waiting, line) = seats
            await asyncio.sleep(SETTLE_SECONDS)
            before = line.heard_at
            while line.heard_at == before:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            yield moving, waiting, line


@scenarios.add
async def lost_frame(root: Path) -> Figures:
    async with new_game(root) as (moving, waiting, line):
        line.frames_to_lose = 1
        await moving.locator(".choice").first.evaluate(PLAY)
        await waiting.wait_for_function("() => document.querySelector('.is-yours')")
        return {"A lost frame is repaired after, s": time.monotonic() - line.lost_at}


@scenarios.add
async def dead_line(root: Path) -> Figures:
    async with new_game(root) as (_, waiting, line):
        line.frames_to_lose = float("inf")
        await waiting.route("**/t/**", lambda _: None)
        await waiting.wait_for_function("() => document.body.innerText.includes('Reconnecting')")
        return {"A dead line shows “Reconnecting…” after, s": time.monotonic() - line.heard_at}


if __name__ == "__main__":
    scenarios.main(__doc__)
