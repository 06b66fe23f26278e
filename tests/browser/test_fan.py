from playwright.sync_api import expect

from tests.support.browser_actions import (
    DESKTOP,
    assert_fits_the_screen,
    become_owner,
    choose_event,
    fill_in_account,
    press,
    sign_up,
)


def test_a_visitor_opens_the_welcome_link_signs_up_and_keeps_the_card(site, visitor):
    fan = visitor()
    fan.goto(site.printed(r"(/r/\S+)"))
    press(fan, "Reveal my card")
    expect(fan.get_by_text("The Eager Squire")).to_be_visible()
    for way in ["Keep it", "Play with it now", "See what else there is"]:
        expect(fan.get_by_text(way, exact=True)).to_be_in_viewport(ratio=1)
    fill_in_account(fan, "Robin")

    expect(fan.get_by_role("heading", name="It is yours!")).to_be_visible()
    expect(fan.get_by_text("The Eager Squire")).to_be_visible()
    press(fan, "Open my binder")
    expect(fan.locator(".pockets")).to_contain_text("The Eager Squire")


def test_the_owner_mints_a_code_in_the_admin_and_a_fan_types_it(site, visitor):
    owner = visitor(DESKTOP)
    become_owner(owner, site)
    press(owner, "enter a Character")
    owner.get_by_label("Name").fill("Dame <b>Dagger</b>")
    press(owner, "Save")
    owner.goto("/admin/")
    press(owner, "enter an event")
    owner.get_by_label("Name").press_sequentially("Spring Faire")
    press(owner, "Save")
    owner.goto("/admin/")
    press(owner, "mint a batch of codes")
    choose_event(owner, "Spring Faire")
    owner.get_by_label("Dame <b>Dagger</b>").check()
    owner.get_by_label("Number of codes").fill("3")
    press(owner, "Save")
    expect(owner.locator(".codes code")).to_have_count(3)
    code = owner.locator(".codes code").first.inner_text()

    fan = visitor()
    sign_up(fan, "Robin")
    slip = code[:-1] + ("2" if code[-1] != "2" else "3")
    fan.get_by_label("Your code").fill(slip)
    press(fan, "Reveal my card")
    expect(fan.get_by_role("alert")).to_contain_text("looks mistyped")
    expect(fan.get_by_label("Your code")).to_have_value(slip)
    fan.get_by_label("Your code").fill(code.lower().replace("-", " "))
    press(fan, "Reveal my card")
    expect(fan.get_by_text("From Spring Faire")).to_be_visible()
    press(fan, "Open my binder")
    expect(fan.locator(".character-name")).to_have_text("Dame <b>Dagger</b>")


def test_a_recovery_code_gets_a_fan_back_in_on_another_phone(visitor):
    code = sign_up(visitor(), "Robin")
    phone = visitor()
    phone.goto("/accounts/login/")
    press(phone, "Forgot your password?")
    phone.get_by_label("Name").fill("robin")
    phone.get_by_label("Recovery code").fill(code)
    phone.get_by_label("New password").fill("four blue badgers")
    press(phone, "Change my password")
    expect(phone.locator("#recovery-code")).not_to_have_text(code)
    expect(phone.get_by_role("link", name="Robin")).to_be_visible()


def test_every_page_fits_a_narrow_phone_even_with_the_longest_name(site, visitor):
    pack = site.manage("demo").split()[-1]
    fan = visitor()
    sign_up(fan, "W" * 30)
    fan.goto(f"/r/{pack}")
    press(fan, "Reveal my card")
    expect(fan.locator(".character")).to_have_count(3)
    assert_fits_the_screen(fan)
    fan.goto("/tournaments/demo-open/")
    press(fan, "Register")
    fan.goto("/play/")
    press(fan, "Open the table")
    expect(fan.get_by_text("Empty seat")).to_be_visible()
    assert_fits_the_screen(fan)
    pages = "/ /play/ /rules/ /redeem/ /binder/ /accounts/ /leaderboard/ /tournaments/ /nowhere/"
    pages += " /events/ /trades/ /binder/?set=starter /binder/sharing/ /binder/import/ /offline/"
    pages += " /cards/demo-fool/ /trades/new/?with=Demo+Fox"
    for path in [*pages.split(), "/tournaments/demo-cup/", "/tournaments/demo-open/"]:
        fan.goto(path)
        assert_fits_the_screen(fan)
