"""Finds a Chromium. Run as a module, it exits with 1 if there is none."""

import os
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
    return playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


if __name__ == "__main__":
    with sync_playwright() as running:
        sys.exit(find(running) is None)
