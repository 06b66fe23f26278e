"""A walk through the site that notes each page's faults, and which routes it has seen."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.urls import Resolver404, URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from tests.support.axe import faults_of

_WIDTH_AT = """(size) => {
    const { style } = document.documentElement;
    style.fontSize = size;
    const width = document.documentElement.scrollWidth;
    style.fontSize = "";
    return width;
}"""


class Tour:
    def __init__(self):
        self.faults = []
        self.routes = set()

    def visit(self, page, *paths, status=200):
        for path in paths:
            assert page.goto(path).status == status, path
            self.look(page)

    def look(self, page, once=None):
        """Check the page as it stands, or once the selector `once` finds something to see."""
        if once:
            expect(page.locator(once).first).to_be_visible()
        page.wait_for_load_state()
        self.faults += faults_of(page)
        for size in ("100%", "200%"):
            if page.evaluate(_WIDTH_AT, size) > page.viewport_size["width"]:
                self.faults.append(f"{page.url} is wider than the screen with text at {size}.")
        with suppress(Resolver404):
            self.routes.add(resolve(urlsplit(page.url).path).route)


def routes_of_the_site(patterns=None, prefix=""):
    """Each address pattern, spelt as `resolve` does, but for the API's and the admin's."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).removeprefix("^" if prefix else "")
        if route.startswith(("api/", "admin/")):
            continue
        if isinstance(entry, URLResolver):
            yield from routes_of_the_site(entry.url_patterns, route)
        else:
            yield route
