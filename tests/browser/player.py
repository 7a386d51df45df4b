"""Driving one player's browser."""

import time

from tests.factories import PASSWORD
from tests.server import wait_for

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}
# What Chromium itself logs about a network that a test has cut, or a page that is meant to fail.
NETWORK_NOISE = (
    "net::ERR_",
    "WebSocket connection to",
    "the server responded with a status of 4",
    "htmx:afterRequest",
    "htmx:sendError",
)
SECOND_TAP_SECONDS = 0.45
"""A second tap within this time is ignored. It must match static/js/guard.js."""
SEEDED_SALTS = "crypto.getRandomValues = (bytes) => bytes.fill(7)"


def box_of(element):
    """Wait for an element's bounding box, which is missing while a socket's frame replaces it."""
    return wait_for(element.bounding_box)


def press(control):
    """Click, and wait until the next click would be neither too early nor a double tap."""
    control.click()
    ready_at = time.monotonic() + SECOND_TAP_SECONDS
    # If the click loads a page, that page ignores presses until its scripts have run.
    control.page.wait_for_load_state()
    control.page.wait_for_timeout(1000 * max(ready_at - time.monotonic(), 0))


class Player:
    def __init__(self, browser, url, **options):
        self.url = url
        self.context = browser.new_context(base_url=url, **(DESKTOP | options))
        self.context.add_init_script(SEEDED_SALTS)
        self.page = self.context.new_page()
        self.complaints = []
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.on("console", self._hear)

    def _hear(self, message):
        is_noise = any(noise in message.text for noise in NETWORK_NOISE)
        if message.type in {"error", "warning"} and not is_noise:
            self.complaints.append(message.text)

    def press(self, name):
        named = {"name": name, "exact": True}
        main = self.page.locator("main, .banners")
        press(main.get_by_role("button", **named).or_(main.get_by_role("link", **named)).first)

    def take_over_the_clock(self):
        """Reload the page under a clock that `page.clock` can move on, and let its socket open."""
        self.page.clock.install()
        with self.page.expect_websocket() as opening:
            self.page.reload()
        opening.value.wait_for_event("framereceived")

    def sign_up(self, name):
        self.page.get_by_label("Username").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.page.get_by_label("Password (again)").fill(PASSWORD)
        self.press("Sign up")

    def state(self, name):
        return self.page.locator("[data-version]").get_attribute(f"data-{name}")

    @property
    def must_choose(self):
        return self.page.locator(".is-yours").count() > 0

    @property
    def round_has_ended(self):
        return self.page.locator("#sheet tbody tr").count() > 0

    @property
    def fitting_tile(self):
        return self.page.locator(".held.fits").first

    def click_a_move(self):
        self.page.wait_for_load_state()
        version = self.state("version")
        self.fitting_tile.click()
        if self.page.locator(".choice.is-offered").count():
            self.page.locator(".choice.is-offered").first.click()
        self.wait_past(version)

    def wait_past(self, version):
        self.page.locator(f"[data-version]:not([data-version='{version}'])").wait_for(
            state="attached"
        )


def play(players, *, until, move=Player.click_a_move, seconds=240):
    """Let each player move whenever it is their turn. Returns how many moves they chose."""
    deadline, moves = time.monotonic() + seconds, 0
    while not until():
        assert time.monotonic() < deadline, "The game did not get there in time."
        ready = next((player for player in players if player.must_choose), None)
        if ready is None:
            players[0].page.wait_for_timeout(15)
        else:
            move(ready)
            moves += 1
    return moves
