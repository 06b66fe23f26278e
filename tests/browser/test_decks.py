from playwright.sync_api import expect

from tests.support.browser_actions import assert_fits_the_screen, become_owner, press, sign_up

DRAFT = "12x Lunge\nParry x12\n12 riposte\n3 Miss\nFoil x3\n\nDirectors\nBy the Book\nDeaf Ear"


def test_a_deck_is_pasted_finished_in_the_builder_through_a_lost_signal_and_played(visitor):
    fan = visitor()
    sign_up(fan, "Robin")
    fan.goto("/fencing/decks/")
    press(fan, "Paste a list")
    fan.get_by_label("The list").fill(DRAFT)
    press(fan, "Make the deck")
    assert_fits_the_screen(fan)
    press(fan, "Change it")
    check = fan.locator("#check")
    expect(check).to_contain_text("2 things to put right")
    expect(fan.get_by_label("One more Lunge", exact=True)).to_be_disabled()

    fan.get_by_label("Search").fill("didn\u2019t hear")
    expect(fan.locator(".stock > li:visible")).to_have_count(1)
    fan.get_by_label("One more Director Didn't Hear").click()
    expect(check).to_contain_text("1 thing to put right")

    fan.context.set_offline(True)
    fan.get_by_label("Search").fill("")
    fan.get_by_label("One more Blind to Lunges").click()
    expect(fan.locator("#saved")).to_contain_text("Not saved yet")
    fan.context.set_offline(False)
    expect(check).to_contain_text("Ready to play")
    expect(check).to_be_in_viewport(ratio=1)
    assert_fits_the_screen(fan)

    fan.get_by_label("The deck's name").fill("Plain Steel")
    press(fan, "Done")
    expect(fan.get_by_role("heading", name="Plain Steel")).to_be_visible()
    press(fan, "Fence a bot")
    expect(fan.locator("#hand fencing-card")).to_have_count(7)


def test_the_owner_adds_a_promotional_card_and_a_fan_wins_it(site, visitor):
    owner, fan = visitor(), visitor()
    become_owner(owner, site)
    press(owner, "add a fencing card")
    owner.get_by_label("Name").press_sequentially("Lucky Jab")
    expect(owner.locator("#preview-problem")).to_contain_text("could never be played")
    owner.get_by_label("Opens an exchange").select_option("yes")
    owner.get_by_label("An attack", exact=True).select_option("yes")
    expect(owner.locator("#card-preview .fencing-text")).to_have_text("Opens only. An attack.")
    assert_fits_the_screen(owner)
    owner.get_by_label("Promotional").check()
    press(owner, "Save")
    expect(owner.get_by_text("was added successfully")).to_be_visible()

    sign_up(fan, "Robin")
    code = site.manage("mint_codes", "--event=welcome", "--card=fencing-lucky-jab", "--count=1")
    fan.get_by_label("Your code").fill(code)
    press(fan, "Reveal my card")
    expect(fan.locator(".fencing-name")).to_have_text("Lucky Jab")
    fan.goto("/fencing/cards/")
    fan.get_by_label("Search").fill("jab")
    expect(fan.locator("#found .fencing-name")).to_have_text(["Lucky Jab"])
    expect(fan.locator("#found")).to_contain_text("it comes from a code")
    assert_fits_the_screen(fan)
