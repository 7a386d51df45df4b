"""How smooth the table's motion is on a slow phone, and how long a dead train's draws take.

python -m benchmarks.motion [--against COMMIT] [--matches N]
"""

import argparse
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django

# Django is set up only so that a transcript can be imported.
_scratch = tempfile.TemporaryDirectory(prefix="matador-motion-")
os.environ.update(DJANGO_SETTINGS_MODULE="matador_site.settings", MATADOR_DATA_DIR=_scratch.name)
django.setup()

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.contenders import checkout_of
from benchmarks.first_visit import PHONE
from benchmarks.report import print_table
from games.rules import Book
from tests import chromium
from tests.dead_train import about_to_die
from tests.server import ROOT, Server

STILL_COMMIT = "1adb954"
"""A commit whose table only slid a tile in, and zoomed."""
CPU_SLOWDOWN = 4
SLOW_FRAME_MS = 33
DEAD_TRAINS = {Book.STANDARD: 14, Book.DOUBLE_NINE: 25}
"""For each book, the least number of draws that the dead train leaves."""

# The page plays by itself, so that Playwright's own work in the page is not counted. It waits for
# every motion to end. It notes each frame in which anything moved, and whether motion began in it.
PLAY_A_MATCH = """() => new Promise((resolve) => {
  const find = (selector) => document.querySelector(selector);
  const frames = [];
  let [last, movedAt, wasMoving] = [0, performance.now(), false];
  requestAnimationFrame(function look(now) {
    const isMoving = document.getAnimations().length > 0;
    if (isMoving || wasMoving) frames.push([now - last, !wasMoving]), (movedAt = now);
    [last, wasMoving] = [now, isMoving];
    if (now - movedAt > 700) {
      if (find("[data-status=finished]")) return resolve(frames.slice(1));
      const tile = find(".choice.is-offered") ?? find(".dock:has(.is-yours) .fits");
      (tile ?? find("#continue"))?.click();
      movedAt = now;
    }
    requestAnimationFrame(look);
  });
})"""
KILL_THE_TRAIN = """(move) => new Promise((resolve) => {
  const start = performance.now();
  const choice = document.querySelector(`.choice[value="${move}"]`);
  const watcher = new MutationObserver(() => resolve(performance.now() - start));
  watcher.observe(summary, { childList: true });
  choice.form.requestSubmit(choice);
})"""


@contextmanager
def site(root: Path) -> Iterator[tuple[Server, Path]]:
    """A new site, and its database."""
    with (
        tempfile.TemporaryDirectory(prefix="matador-motion-") as directory,
        Server(cwd=root, MATADOR_DATA_DIR=directory) as server,
    ):
        yield server, next(Path(directory).glob("*.sqlite3"))


@contextmanager
def slow_phone_at_a_table(browser: Browser, url: str, book: Book) -> Iterator[Page]:
    with browser.new_context(**PHONE, device_scale_factor=2) as context:
        page = context.new_page()
        page.goto(url)
        page.evaluate("book => document.querySelector(`[value=${book}]`).checked = true", book)
        page.locator("main").get_by_role("button", name="Play", exact=True).click()
        page.locator(".held").first.wait_for()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        yield page


def frames_of_a_match(browser: Browser, url: str) -> list[tuple[float, bool]]:
    with slow_phone_at_a_table(browser, url, Book.STANDARD) as page:
        return page.evaluate(PLAY_A_MATCH)


def dead_train(browser: Browser, url: str, database: Path, book: Book) -> str:
    """The seconds from tapping the tile that kills the train to the round's summary."""
    transcript, move = about_to_die(book.rules(), draws=DEAD_TRAINS[book])
    with slow_phone_at_a_table(browser, url, book) as page:
        with closing(sqlite3.connect(database)) as stored, stored:
            stored.execute(
                "UPDATE games_table SET last_secret = ?, salt = ?, moves = ?, version = 1000"
                " WHERE code = ?",
                [transcript.last_secret, transcript.salt, transcript.text, page.url.split("/")[-2]],
            )
        page.reload()
        page.wait_for_timeout(3000)
        draws = len(transcript.game.round.boneyard) - transcript.rules.reserve
        return f"{page.evaluate(KILL_THE_TRAIN, str(move)) / 1000:.2f} for {draws} draws"


def quick_share(frames: list[float]) -> str:
    return f"{sum(ms < SLOW_FRAME_MS for ms in frames) / len(frames):.1%}"


def measure(browser: Browser, root: Path, matches: int) -> list[object]:
    with site(root) as (server, database):
        frames = [one for _ in range(matches) for one in frames_of_a_match(browser, server.url)]
        dead = [dead_train(browser, server.url, database, book) for book in DEAD_TRAINS]
    moving, with_starts = [ms for ms, begins in frames if not begins], [ms for ms, _ in frames]
    return [len(moving), quick_share(moving), quick_share(with_starts), *dead]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=STILL_COMMIT, help="The commit to compare with.")
    parser.add_argument("--matches", type=int, default=2)
    options = parser.parse_args()
    with checkout_of(options.against) as root, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        rows = [
            [name, *measure(browser, path, options.matches)]
            for name, path in (("This checkout", ROOT), (options.against, root))
        ]
    frames = ["Frames in motion", f"Under {SLOW_FRAME_MS} ms", "With each motion's first frame"]
    print_table(["Site", *frames, *(f"Dead train, {book}, s" for book in DEAD_TRAINS)], rows)


if __name__ == "__main__":
    main()
