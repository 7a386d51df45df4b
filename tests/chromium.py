"""Finds a Chromium. Run as a module, it exits with 1 if there is none."""

import os
import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
# Each new window would load the address bar's pop-ups, which takes two thirds of its CPU.
UNUSED_FEATURES = ("WebUIOmniboxPopup", "WebUIOmniboxAimPopup")


def find(playwright):
    found = [
        os.environ.get("CHROMIUM"),
        *map(shutil.which, NAMES),
        playwright.chromium.executable_path,
    ]
    return next((path for path in found if path and Path(path).exists()), None)


def launch(playwright, *flags):
    path = find(playwright)
    assert path, "No Chromium was found. scripts/test installs one, or name yours in $CHROMIUM."
    # Chromium obeys only the last --disable-features, so ours must repeat Playwright's list.
    features = ",".join([*_disabled_by_playwright(playwright, path), *UNUSED_FEATURES])
    arguments = [*FLAGS, f"--disable-features={features}", *flags]
    return playwright.chromium.launch(executable_path=path, args=arguments)


def _disabled_by_playwright(playwright, path):
    with playwright.chromium.launch(executable_path=path, args=FLAGS) as browser:
        command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    return re.findall(r"--disable-features=(\S+)", command)


if __name__ == "__main__":
    with sync_playwright() as running:
        sys.exit(find(running) is None)
