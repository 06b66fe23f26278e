"""From scanning a code to seeing its card, in Chromium, on a weak signal."""

import tempfile
import time

from playwright.sync_api import Browser, sync_playwright

from bench.codes import MINT, RUNS, SIGN_IN_A_CROWD
from bench.figures import Figure
from bench.site import manage, running_site
from bench.weight import launch_chromium

WEAK_SIGNAL = {
    "offline": False,
    "latency": 400,
    "downloadThroughput": 400_000 / 8,
    "uploadThroughput": 400_000 / 8,
}


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        manage(folder, "demo")
        codes = manage(folder, *MINT, f"--count={RUNS}")
        session, *_ = manage(folder, "shell", "--verbosity=0", "-c", SIGN_IN_A_CROWD)
        browser = launch_chromium(playwright)
        with running_site(folder) as (_server, port):
            runs = [_scan(browser, f"http://127.0.0.1:{port}", session, code) for code in codes]
    return [Figure("Scan to card, on a weak signal", "s", runs, under=10)]


def _scan(browser: Browser, site: str, session: str, code: str) -> float:
    # A service worker's requests would escape the throttle, so every file is fetched afresh.
    with browser.new_context(service_workers="block") as phone:
        phone.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        page = phone.new_page()
        network = phone.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", WEAK_SIGNAL)
        began = time.perf_counter()
        page.goto(f"{site}/r/{code}")
        page.get_by_role("button", name="Reveal my card").click()
        page.wait_for_url("**/binder/new/**")
        page.evaluate("Promise.all(document.getAnimations().map((turn) => turn.finished))")
        return time.perf_counter() - began
