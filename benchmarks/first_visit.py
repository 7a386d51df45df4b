"""A first visit on a slow network: open home, press Play, and wait for a live table.

python -m benchmarks.first_visit [--against COMMIT] [--repeats N] [--reading SECONDS]
"""

import argparse
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from benchmarks.contenders import checkout_of
from benchmarks.report import print_table
from tests import chromium
from tests.server import ROOT, Server

UNJOINED_COMMIT = "1adb954"
"""A commit that served every stylesheet and module as a file of its own."""
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
BYTES_A_SECOND = 1_600_000 / 8
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": BYTES_A_SECOND,
    "uploadThroughput": BYTES_A_SECOND,
}
# Each page notes its own times, so that Playwright's delays are not counted. A new table is dealt
# only when its script confirms the seat, so a hand on screen shows that the scripts are running.
STOPWATCH = """
addEventListener("click", () => (sessionStorage.pressedAt = Date.now()), true);
window.painted = new Promise((resolve) => {
  new PerformanceObserver((paints) => {
    for (const paint of paints.getEntriesByName("first-contentful-paint")) resolve(paint.startTime);
  }).observe({ type: "paint", buffered: true });
});
window.live = new Promise(function look(resolve) {
  const isPlaying = document.querySelector("[data-version][data-status=playing]");
  if (isPlaying && document.querySelector(".held")?.checkVisibility()) {
    resolve(Date.now() - sessionStorage.pressedAt);
  } else requestAnimationFrame(() => look(resolve));
});
"""


class Visit(NamedTuple):
    paint_ms: float
    live_ms: float
    requests: int
    kilobytes: float


@contextmanager
def site(root: Path) -> Iterator[Server]:
    with (
        tempfile.TemporaryDirectory(prefix="matador-visit-") as directory,
        Server(cwd=root, MATADOR_DATA_DIR=directory) as server,
    ):
        yield server


def visit(browser: Browser, url: str, reading_seconds: float) -> Visit:
    """Visit with an empty cache. A request counts even if the cache answers it."""
    with browser.new_context(**PHONE) as context:
        context.add_init_script(STOPWATCH)
        page = context.new_page()
        requests, sizes = [], []
        page.on("request", lambda request: requests.append(request.url))
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", NETWORK)

        page.goto(url, wait_until="commit")
        paint_ms = page.evaluate("painted")
        page.wait_for_timeout(1000 * reading_seconds)
        page.locator("main").get_by_role("button", name="Play", exact=True).click()
        page.wait_for_url("**/t/*/", wait_until="commit")
        page.locator(".held").first.wait_for()
        live_ms = page.evaluate("live")
        page.wait_for_load_state("networkidle")
        return Visit(paint_ms, live_ms, len(requests), sum(sizes) / 1000)


def spread(values: tuple[float, ...]) -> str:
    return f"{statistics.median(values):,.0f} ({min(values):,.0f} to {max(values):,.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=UNJOINED_COMMIT, help="The commit to compare with.")
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--reading", type=float, default=1, help="Seconds from paint to press.")
    options = parser.parse_args()
    with (
        checkout_of(options.against) as root,
        site(ROOT) as ours,
        site(root) as theirs,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        # A server compiles its templates during its first visit, so that one is left out.
        turns = [
            [visit(browser, server.url, options.reading) for server in (ours, theirs)]
            for _ in range(1 + options.repeats)
        ][1:]
    by_site = zip(["This checkout", options.against], zip(*turns, strict=True), strict=True)
    print_table(
        ["Site", "Home paints, ms", "Play to a live table, ms", "Requests", "KB"],
        [[name, *map(spread, zip(*visits, strict=True))] for name, visits in by_site],
    )


if __name__ == "__main__":
    main()
