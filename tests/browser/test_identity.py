"""A troupe's own site, in the hardest colours and with the longest name."""

from playwright.sync_api import expect

from binder.colours import palette_for
from tests.support.page_tour import Tour

NAME = "W" * 40
RECOLOUR = """(colour) => new Promise((loaded) => {
    const sheet = document.querySelector("link[href^='/theme/']");
    const other = { href: `/theme/${colour}-0.css`, onload: loaded };
    sheet.replaceWith(Object.assign(sheet.cloneNode(), other));
})"""


def test_any_colour_and_name_can_be_read_on_a_phone(new_site, browser, request):
    new_site.shell(f"SiteSettings(name='{NAME}', colour='#ffff00').save()")
    tour, page = Tour(), request.getfixturevalue("visitor")()
    tour.visit(page, "/privacy/", "/redeem/")
    expect(page.locator(".brand")).to_have_text(NAME)
    for colour in ("ffffff", "000000"):
        page.evaluate(RECOLOUR, colour)
        rgb = tuple(bytes.fromhex(palette_for(f"#{colour}").brand[1:]))
        expect(page.locator(".masthead")).to_have_css("background-color", f"rgb{rgb}")
        tour.look(page)
    assert not tour.faults, "\n\n".join(tour.faults)
