"""Firefox and WebKit, through Selenium.

Run as a module, it exits with 1 if a program is missing. Arguments narrow it to those programs.
"""

import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from xvfbwrapper import Xvfb

PROGRAMS = {
    "firefox": ("firefox-esr", "firefox"),
    "geckodriver": ("geckodriver",),
    "webkit": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}
# scripts/test installs geckodriver here.
OWN_FOLDER = Path(__file__).resolve().parent.parent / ".venv" / "geckodriver" / "bin"
WIDTH, HEIGHT = 1280, 900

# Selenium is always given its drivers. These make sure that it never fetches one, or reports.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")


def find(program):
    folders = os.pathsep.join([os.environ["PATH"], str(OWN_FOLDER)])
    found = (shutil.which(name, path=folders) for name in PROGRAMS[program])
    return next(filter(None, found), None)


def need(program):
    path = find(program)
    assert path, f"{PROGRAMS[program][0]} was not found. scripts/test --all installs it."
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 0)
    # The site is reached by its address. Without names, Firefox cannot call its own services.
    options.set_preference("network.dns.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(need("geckodriver"))) as driver:
        driver.set_window_size(WIDTH, HEIGHT)
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    need("xvfb")
    environment = dict(os.environ, GDK_BACKEND="x11")
    with Xvfb(WIDTH, HEIGHT, environ=environment):
        service = webdriver.WebKitGTKService(need("webkit"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


if __name__ == "__main__":
    missing = [PROGRAMS[program][0] for program in sys.argv[1:] or PROGRAMS if not find(program)]
    sys.exit(f"Not found: {', '.join(missing)}" if missing else 0)
