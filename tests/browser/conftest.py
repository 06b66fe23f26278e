import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser_actions import PHONE

NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
FLAGS = [
    "--disable-gpu",
    "--disable-audio-output",
    # A tab keeps its frame from page to page, which makes each page a quarter cheaper.
    # This replaces Playwright's own list, so it repeats the feature that screenshots need.
    "--enable-features=RenderDocument:level/subframe,CDPScreenshotNewSurface",
]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    path = os.environ.get("FMSF_TEST_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    if not path:
        pytest.skip(
            "No Chromium. Install it (apt install chromium), or set FMSF_TEST_CHROMIUM to its path."
        )
    # For each file: Playwright's event loop, left running, would upset Django in later ones.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def site(browser, new_site):
    return new_site.start()


@pytest.fixture
def visitor(browser, site):
    """Opens a browser of somebody's own. A script error or a blocked resource fails the test."""
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def check(response):
        if response.status >= 500 or (response.status >= 400 and "/static/" in response.url):
            faults.append(f"{response.status} {response.url}")

    def open_page(device=PHONE):
        page = browser.new_context(base_url=site.url, **device).new_page()
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.on("response", check)
        return page

    yield open_page
    assert faults == []
