"""Phones in a field: forms with no signal, the booth, and screens that have to stay on."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_actions import become_owner, choose_event, press, sign_up
from tests.support.site import eventually

AS_OVER_PLAIN_HTTP = "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.wakeLock"
AS_ON_AN_IPHONE = """
    window.locks = [];
    let isTapping = false;
    addEventListener("click", () => {
        isTapping = true;
        setTimeout(() => isTapping = false);
    }, true);
    navigator.wakeLock.request = async () => {
        if (!isTapping) throw new DOMException("", "NotAllowedError");
        locks.push(Object.assign(new EventTarget(), { released: false }));
        return locks.at(-1);
    };
"""
BOOTHS = """
from binder.services import booth
for kind, word in [("rotating", ""), ("word", "Huzzah")]:
    batch = Batch.objects.create(event=Event.objects.first(), kind=kind, uses=100)
    batch.characters.add(Character.objects.get(name="The Eager Squire"))
    booth.set_up(batch=batch, word=word)
    print(f"/booth/{batch.booth_key}/")
"""
GIVEN_AWAY = """
from binder.services import redemptions, trades
robin, tuck = User.objects.get(username="Robin"), User.objects.create_user("Tuck")
card = redemptions.redeem(user_id=robin.pk, typed=code).redemption.cards.get()
gift = trades.offer(user_id=robin.pk, to="Tuck", give=[card.slug], take=[])
trades.accept(user_id=tuck.pk, trade_id=gift.pk)
"""
PAPER_EVENT = """
from django.utils import timezone
cup = Tournament.objects.create(
    name="Tent Cup", slug="tent", starts_at=timezone.now() + timezone.timedelta(hours=1),
    online=False, unattended=False,
)
for name in ["Marian", "Tuck"]:
    cup.entrants.create(name=name)
"""


def installed(page):
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    return page


@pytest.fixture(params=["https", "lan"])
def phone(request, visitor):
    """A phone with the service worker, and one that can have none."""
    page = visitor()
    if request.param == "lan":
        page.add_init_script(AS_OVER_PLAIN_HTTP)
        return page
    page.goto("/rules/")
    return installed(page)


def expect_no_signal(page):
    notice = page.get_by_role("alert").filter(has_text="No signal")
    expect(notice).to_be_in_viewport(ratio=1)


def test_a_result_and_a_stage_word_wait_on_their_pages_for_a_signal(site, phone):
    _, stage = site.shell(PAPER_EVENT + BOOTHS).split()
    become_owner(phone, site)
    phone.goto("/admin/control/tent/")
    press(phone, "Start now")
    expect(phone.locator(".table-card")).to_have_count(1)
    phone.context.set_offline(True)
    press(phone, "Marian won")
    expect_no_signal(phone)
    phone.context.set_offline(False)
    press(phone, "Marian won")
    score = phone.get_by_role("dialog").get_by_label("Marian", exact=True)
    score.fill("5")
    phone.get_by_role("dialog").get_by_label("Tuck", exact=True).fill("3")
    performer = phone.context.new_page()
    if not phone.evaluate("'serviceWorker' in navigator"):
        performer.add_init_script(AS_OVER_PLAIN_HTTP)
    performer.goto(stage)

    site.kill()
    press(phone, "Confirm")
    expect_no_signal(phone)
    expect(score).to_have_value("5")
    press(performer, "Start 10 minutes now")
    expect_no_signal(performer)

    site.start()
    press(phone, "Confirm")
    expect(phone.locator(".notice.success")).to_contain_text("Marian beat")
    press(performer, "Start 10 minutes now")
    expect(performer.locator("#status")).to_have_text("It works for 10 min more.")


def test_a_password_and_a_chosen_file_are_kept_too(phone):
    phone.goto("/accounts/signup/")
    phone.get_by_label("Name", exact=True).fill("Robin")
    phone.get_by_label("Password", exact=True).fill("four blue badgers")
    phone.context.set_offline(True)
    phone.get_by_role("button", name="Sign up").click()
    expect_no_signal(phone)
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Sign up").click()
    press(phone, "I have saved it")
    expect(phone.get_by_label("Your code")).to_be_visible()

    phone.goto("/binder/import/")
    file = {"name": "cards.csv", "mimeType": "text/csv", "buffer": b"Card\nThe Eager Squire\n"}
    phone.locator("[type=file]").set_input_files(file)
    phone.context.set_offline(True)
    press(phone, "Show the preview")
    expect_no_signal(phone)
    phone.context.set_offline(False)
    press(phone, "Show the preview")
    expect(phone.get_by_text("The Eager Squire").first).to_be_visible()


def test_the_booth_has_its_codes_after_a_reload_until_its_link_is_replaced(site, visitor):
    booth = visitor()
    booth.goto(site.shell(BOOTHS).split()[0])
    expect(installed(booth).locator("#qr")).to_be_visible()
    booth.context.set_offline(True)
    booth.reload()
    expect(booth.locator("#status")).to_contain_text("No signal. This phone has codes for")
    expect(booth.locator("#qr")).to_be_visible()
    code = booth.locator("#text").inner_text().replace("-", "")
    assert site.shell(f"print(Code.objects.filter(text='{code}').count())") == "1\n"

    site.shell("Batch.objects.update(booth_key='another')")
    booth.context.set_offline(False)
    expect(booth.locator("#status")).to_contain_text("replaced")
    booth.context.set_offline(True)
    booth.reload()
    expect(booth.locator("#status")).to_contain_text("No signal. Walk")


def test_the_booth_and_the_big_screen_ask_for_the_tap_that_keeps_an_iphone_on(site, visitor):
    booth, _ = site.shell(PAPER_EVENT + BOOTHS).split()
    iphone, on_lan = visitor(), visitor()
    iphone.add_init_script(AS_ON_AN_IPHONE)
    for path in [booth, "/tournaments/tent/screen/"]:
        iphone.goto(path)
        for count in (1, 2):
            press(iphone, "Tap to keep the screen on")
            expect(iphone.locator("#stay-awake")).to_be_hidden()
            assert iphone.evaluate("locks.length") == count
            iphone.evaluate(
                "locks.at(-1).released = true; locks.at(-1).dispatchEvent(new Event('release'))"
            )
    on_lan.add_init_script(AS_OVER_PLAIN_HTTP)
    on_lan.goto(booth)
    expect(on_lan.get_by_text("Turn off auto-lock")).to_be_visible()


def test_the_service_worker_is_a_classic_script(visitor):
    fan = visitor()
    fan.add_init_script("""
        const { register } = ServiceWorkerContainer.prototype;
        navigator.serviceWorker.register = (url) => register.call(navigator.serviceWorker, url);
    """)
    fan.goto("/")
    installed(fan).context.set_offline(True)
    fan.goto("/redeem/")
    expect(fan.get_by_role("heading", name="No signal")).to_be_visible()


class TestAKeptCode:
    def keep(self, page, code):
        installed(page).context.set_offline(True)
        page.goto(f"/r/{code}")
        press(page, "Keep it for later")
        expect(page.get_by_text("is saved on this phone")).to_be_visible()

    def test_that_ran_out_before_the_signal_came_gives_a_stranger_its_card(self, site, visitor):
        fan = visitor()
        fan.goto("/")
        self.keep(fan, site.printed(r"/r/(\S+)"))
        site.shell("from django.utils.timezone import now; Code.objects.update(closes_at=now())")
        fan.context.set_offline(False)
        press(fan, "See it")
        expect(fan.get_by_role("heading", name="It is yours!")).to_be_visible()
        dated = "print(Copy.objects.get().gained_at < Code.objects.get().closes_at)"
        assert site.shell(dated) == "True\n"

    def test_shows_in_the_binder_that_it_arrives_at(self, site, visitor):
        fan = visitor()
        sign_up(fan, "Robin")
        self.keep(fan, f"Hello dear, {site.printed(r'/r/([A-Z0-9-]+)')}, much love")
        fan.goto("about:blank")
        fan.context.set_offline(False)
        fan.goto("/binder/")
        expect(fan.locator(".pockets .character-name")).to_have_text("The Eager Squire")
        expect(fan.get_by_text("No cards yet")).to_have_count(0)
        expect(fan.locator("#pouch .notice")).to_contain_text(["gave you The Eager Squire"])
        expect(fan.locator("#pouch .notice")).to_have_count(1)

    def test_whose_card_was_traded_away_is_not_said_to_give_it(self, site, visitor):
        fan, code = visitor(), site.printed(r"/r/(\S+)")
        sign_up(fan, "Robin")
        site.shell(f"code = {code!r}{GIVEN_AWAY}")
        self.keep(fan, code)
        fan.context.set_offline(False)
        notice = fan.locator("#pouch .notice")
        expect(notice).to_contain_text("have since traded The Eager Squire away")
        expect(notice).not_to_contain_text("gave you")


def test_a_forms_error_is_brought_onto_the_screen(site, visitor):
    owner = visitor()
    become_owner(owner, site)
    press(owner, "mint a batch of codes")
    choose_event(owner, "Opening Day")
    owner.get_by_label("The Eager Squire").check()
    owner.get_by_label("Number of codes").fill("3")
    owner.locator("[name=valid_through]").evaluate("it => { it.type = 'text'; it.value = 'x'; }")
    press(owner, "Save")
    expect(owner.locator(".errorlist")).to_be_in_viewport(ratio=1)

    owner.goto("/play/")
    owner.locator("form:has([name=press_window])").evaluate(
        "form => { form.elements.seats.value = 3; form.append(Object.assign("
        "document.createElement('input'), { name: 'press_window', value: 'x', hidden: true })); }"
    )
    press(owner, "Open the table")
    expect(owner.locator(".errorlist").first).to_be_in_viewport(ratio=1)
