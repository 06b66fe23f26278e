from playwright.sync_api import expect


def test_the_docs_are_drawn_and_can_be_tried_under_the_content_security_policy(site, visitor):
    page = visitor()
    page.goto("/api/docs/")
    expect(page.get_by_role("heading", name="The socket")).to_be_visible()
    page.get_by_text("List the starter decks, then your own").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"id": "whirlwind"')
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
