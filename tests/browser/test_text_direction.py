"""A sentence with right-to-left names in it is drawn in the order in which it was written."""

from playwright.sync_api import expect

from tests.support.browser_actions import DESKTOP
from tests.support.signed_in_users import SignedInUsers

SARAH, DAVID, LAYLA = "שרה", "דוד", "ليلى"

_LEFT_EDGES = """(node, words) => {
    const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
    while (!words.every((word) => walker.currentNode.data?.includes(word))) {
        if (!walker.nextNode()) throw new Error(`No text has all of ${words}`);
    }
    const text = walker.currentNode, range = document.createRange();
    text.parentElement.style.whiteSpace = "nowrap";
    let from = 0;
    return words.map((word) => {
        from = text.data.indexOf(word, from);
        range.setStart(text, from);
        range.setEnd(text, (from += word.length));
        return range.getBoundingClientRect().left;
    });
}"""


def assert_left_to_right(locator, *words):
    edges = locator.evaluate(_LEFT_EDGES, words)
    assert edges == sorted(set(edges)), words


def test_in_the_admins_log(site, visitor):
    people = SignedInUsers(site, visitor, "Owner")
    site.shell(
        "User.objects.update(is_staff=True, is_superuser=True)\n"
        f"Deed.objects.create(kind='changed', what='Bo beat {SARAH}, {DAVID}, 3 to 1')"
    )
    people.sign_in(page := visitor(DESKTOP), "Owner")
    page.goto("/admin/binder/deed/")
    assert_left_to_right(page.locator("#result_list"), "beat", SARAH, DAVID, "3", "1")


def test_in_what_a_tables_script_writes(site, visitor):
    people = SignedInUsers(site, visitor, SARAH, DAVID, LAYLA)
    page = people.page(None, people.seat(SARAH, DAVID, LAYLA), DESKTOP)
    page.keyboard.press("s")
    told = page.get_by_role("log").locator("p").filter(has_text="Points:")
    expect(told).to_have_count(1)
    assert_left_to_right(told, "Points:", SARAH, "0", DAVID, "0", LAYLA, "0")
