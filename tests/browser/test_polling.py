"""How long the poller waits after each kind of answer. The answers are scripted, with no site."""

import pytest

from tests.support.site import ROOT

SCRIPTS = ROOT / "fmsf_site/core/static/js"
RECORD_WAITS = """async (count) => {
  const [{ paced }, { refresh }, { poll }] = await Promise.all(
    ["backoff", "live-regions", "poll"].map((name) => import(`/js/${name}.js`)));
  const [waits, later] = [[], setTimeout];
  return new Promise((done) => {
    window.setTimeout = (ask, ms) =>
      waits.push(ms / 1000) > count ? done(waits.slice(1)) : later(ask);
    poll(() => refresh("/news"), () => paced("/news", 2000));
  });
}"""


@pytest.fixture
def waits_after(browser):
    def play(*answers):
        page, left = browser.new_context().new_page(), list(answers)

        def respond(route):
            path = route.request.url.removeprefix("http://localhost")
            if path.startswith("/js/"):
                route.fulfill(path=SCRIPTS / path.removeprefix("/js/"))
            elif path != "/news":
                route.fulfill(body="", content_type="text/html")
            elif answer := left.pop(0):
                route.fulfill(status=answer[0], headers=answer[1])
            else:
                route.abort()

        page.route("**/*", respond)
        page.goto("http://localhost/")
        return page.evaluate(RECORD_WAITS, len(answers))

    return play


def test_pages_drift_apart_and_slow_down_for_as_long_as_they_are_asked_to(waits_after):
    *usual, slowed, again = waits_after(
        *[(204, {})] * 5, (204, {"X-Poll-Interval": "9"}), (204, {})
    )
    assert len(set(usual)) == 5
    assert [*usual, slowed, again] == pytest.approx([2] * 5 + [9, 2], rel=0.25)


def test_failures_double_the_wait_until_an_answer_comes(waits_after):
    waits = waits_after(None, (502, {}), None, (500, {}), None, None, (204, {}))
    assert waits == pytest.approx([2, 4, 8, 16, 20, 20, 2], rel=0.25)


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_honoured(waits_after, status):
    refused, again = waits_after((status, {"Retry-After": "30"}), (204, {}))
    assert 29 < refused <= 60
    assert again <= 2.5
