"""A whole match in the two engines that the other browser tests do not use."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests import engines
from tests.database import put_migrated_database
from tests.server import ROOT, Server, wait_for

pytestmark = [
    pytest.mark.slow,
    # Selenium's own WebKitGTK class causes this warning.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),
]

PACE = 0.25
"""Short pauses, which still leave time to see motion and to press Continue."""
MATCH_SECONDS = 180
# A frame from the server can replace or cover a control between finding it and clicking it.
OVERTAKEN = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
# In order of preference. No tile is clicked while another is on its way.
CONTROLS = {
    "end": ".choice.is-offered",
    "tile": "#hand:not(:has(.is-sent)) .held.fits",
    "continue": "#continue",
}
# This error follows any that the result's motion throws, and shows that errors are being noticed.
THROW_WHEN_STILL = """
const motions = document.getAnimations().filter(
  ({ effect }) => effect.getComputedTiming().endTime < Infinity,
);
Promise.allSettled(motions.map(({ finished }) => finished)).then(() => {
  window.dispatchEvent(new Event("throw"));
});
"""


@pytest.fixture
def watched_site(tmp_path):
    """A site whose first script begins with watch_errors.js, so that no error comes before it."""
    scripts = [Path(__file__).with_name("watch_errors.js"), ROOT / "static/js/start.js"]
    (tmp_path / "watched/js").mkdir(parents=True)
    (tmp_path / "watched/js/start.js").write_bytes(b"".join(map(Path.read_bytes, scripts)))
    put_migrated_database(tmp_path)
    with Server(
        DJANGO_SETTINGS_MODULE="tests.browser.watched_settings",
        MATADOR_DATA_DIR=tmp_path,
        MATADOR_PACE=PACE,
    ) as server:
        yield server
        assert "Traceback" not in server.log, server.log


def errors(driver):
    return driver.execute_script("return sessionStorage.getItem('errors') ?? ''")


def click_a_control(driver):
    """Click what a player would click next. Returns its name, or None if there is nothing."""
    for name, selector in CONTROLS.items():
        with suppress(*OVERTAKEN):
            for control in driver.find_elements(By.CSS_SELECTOR, selector)[:1]:
                control.click()
                return name
    return None


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_quick_match_is_played_by_clicking(watched_site, engine):
    clicks = Counter()

    def has_finished():
        assert errors(driver) == ""
        clicks[click_a_control(driver)] += 1
        return driver.find_elements(By.CSS_SELECTOR, "[data-version][data-status=finished]")

    with engine() as driver:
        driver.get(watched_site.url)
        assert not driver.execute_script("return matchMedia('(prefers-reduced-motion)').matches")
        driver.find_element(By.XPATH, "//main//button[normalize-space()='Play']").click()
        wait_for(lambda: driver.find_elements(By.CSS_SELECTOR, ".scripted .held"))
        wait_for(has_finished, MATCH_SECONDS)
        assert clicks["tile"] > 0

        driver.execute_script(THROW_WHEN_STILL)
        [only_error] = wait_for(lambda: errors(driver)).splitlines()
        assert "On purpose" in only_error
