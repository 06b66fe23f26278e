"""Answering an import's question, and reading a list another way, on a phone."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support.axe import assert_accessible
from tests.support.browser_actions import assert_fits_the_screen, become_owner, press

MISREAD = Path(__file__).parents[1] / "cases" / "misread"


def test_a_question_is_answered_and_the_answer_changed_without_the_file(site, visitor):
    page = visitor()
    become_owner(page, site)
    page.goto("/binder/import/")
    page.locator("[type=file]").set_input_files(MISREAD / "binder-two-counts.csv")
    press(page, "Show the preview")
    page.get_by_role("radio", name="Regular Qty + Foil Qty").check()
    assert_accessible(page)
    press(page, "Go on")
    expect(page.get_by_role("button", name="Add 3 cards")).to_be_visible()

    page.get_by_text("Read it another way").click()
    page.get_by_label("Counts").select_option(label="Foil Qty (1)")
    assert_accessible(page)
    assert_fits_the_screen(page)
    press(page, "Read it again")
    press(page, "Add 1 card")
    expect(page.get_by_text("1 self-reported card added")).to_be_visible()
