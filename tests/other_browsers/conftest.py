"""Firefox and WebKit as Debian builds them. Playwright drives only builds of its own.

Each library is imported once its browser is found: xvfbwrapper cannot be imported on Windows.
"""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

from tests.support.site import PATIENCE
from tests.support.webdriver import Page

PHONE = {"width": 360, "height": 740}


def private_environment(folder):
    """Keep a browser away from the user's files, desktop and speakers."""
    return {
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "HOME": str(folder),
        "XDG_RUNTIME_DIR": str(folder),
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        "DBUS_SYSTEM_BUS_ADDRESS": "disabled:",
        "PULSE_SERVER": f"unix:{folder}/no-sound",
        "ALSOFT_DRIVERS": "null",
    }


@contextmanager
def firefox(folder):
    path = shutil.which("firefox-esr")
    if not path:
        pytest.skip("No Firefox. Install it (apt install firefox-esr).")
    from marionette_driver.errors import MarionetteException
    from marionette_driver.marionette import Marionette

    log = folder / "firefox.log"
    with mock.patch.dict(os.environ, private_environment(folder), clear=True):
        driver = Marionette(
            bin=str(Path(path).resolve()),
            port=0,
            headless=True,
            workspace=str(folder),
            gecko_log=str(log),
            # Marionette itself turns off updates, telemetry and captive-portal checks.
            prefs={"network.dns.disabled": True, "network.proxy.type": 0},
        )
    try:
        driver.start_session()
        with driver.using_context("chrome"):  # The toolbar would keep it 500 px wide.
            driver.execute_script("document.documentElement.style.minWidth = 0")
        driver.set_window_rect(**PHONE)
        yield Page(driver, driver.navigate, MarionetteException)
    finally:
        driver.cleanup()
    # This has the errors of a page that is still loading, and Firefox's own under resource://.
    assert re.findall("JavaScript error: .*http://.*", log.read_text(errors="replace")) == []


@contextmanager
def webkit(folder):
    path = shutil.which("WebKitWebDriver")
    if not (path and shutil.which("Xvfb")):
        pytest.skip("No WebKit. Install it (apt install webkit2gtk-driver xvfb).")
    from selenium import webdriver
    from selenium.common import WebDriverException
    from xvfbwrapper import Xvfb

    env = private_environment(folder)
    with Xvfb(600, 800, environ=env, timeout=PATIENCE):
        service = webdriver.WebKitGTKService(path, log_output=str(folder / "webkit.log"), env=env)
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_rect(**PHONE)  # Its toolbar keeps it at a large phone's 447 px.
            yield Page(driver, driver.get, WebDriverException)


@pytest.fixture(params=[firefox, webkit])
def page(request, tmp_path):
    """A script error fails the test."""
    with request.param(tmp_path) as page:
        yield page
        assert page.script_error() is None
