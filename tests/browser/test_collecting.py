import io
import re

import zxingcpp
from PIL import Image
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
from tests.support.files import picture
from tests.support.site import eventually

RUN_OUT = "from django.utils.timezone import now; Code.objects.update(closes_at=now())"
TWO_CARDS = """
Event.objects.create(name="Demo Faire", slug="demo-faire")
for slug, name in [("demo-queen", "The Errant Queen"), ("demo-fool", "The Wise Fool")]:
    Character.objects.create(slug=slug, name=name)
"""


def mint(site, card, count=1):
    return site.manage(
        "mint_codes", "--event=demo-faire", f"--card={card}", f"--count={count}"
    ).split()


def scan(page, picture_of):
    """What a phone's camera would make of something on a screen."""
    [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.locator(picture_of).screenshot())))
    return found.text


def redeem(page, code):
    page.goto(f"/r/{code}")
    press(page, "Reveal my card")
    expect(page.get_by_role("heading", name="yours!")).to_be_visible()


def set_up_batch(owner, how):
    owner.goto("/admin/")
    press(owner, how)
    choose_event(owner, "Opening Day")
    owner.get_by_label("The Eager Squire").check()


def test_a_visitor_scans_the_booths_phone_signs_up_and_has_the_card(site, visitor):
    owner, booth, fan = visitor(DESKTOP), visitor(), visitor()
    become_owner(owner, site)
    set_up_batch(owner, "show a rotating QR code")
    press(owner, "Save")
    booth.clock.install()
    booth.goto(scan(owner, ".qr"))
    expect(booth.locator("#qr")).to_be_visible()
    assert_fits_the_screen(booth)

    fan.goto(first := scan(booth, "#qr"))
    press(fan, "Reveal my card")
    fill_in_account(fan, "Robin")
    expect(fan.get_by_text("The Eager Squire")).to_be_visible()

    booth.context.set_offline(True)
    booth.clock.fast_forward("10:00")
    expect(booth.locator("#status")).to_contain_text("No signal. This phone has codes for")
    assert scan(booth, "#qr") != first

    owner.get_by_label("Revoked").check()
    press(owner, "Save")
    booth.context.set_offline(False)
    booth.clock.fast_forward("00:30")
    expect(booth.locator("#status")).to_contain_text("withdrawn")
    expect(booth.locator("#qr")).to_be_hidden()


def test_a_word_works_once_the_performer_has_started_it(site, visitor):
    owner, fan = visitor(), visitor()
    become_owner(owner, site)
    set_up_batch(owner, "Announce a word")
    owner.get_by_label("Word:").fill("Huzzah!")
    press(owner, "Save")
    press(owner, "Open the performer's page")
    sign_up(fan, "Robin")
    fan.get_by_label("Your code").fill("huzzah")
    press(fan, "Reveal my card")
    expect(fan.get_by_role("alert")).to_contain_text("does not work yet")
    press(owner, "Start 10 minutes now")
    expect(owner.locator("#status")).to_have_text("It works for 10 min more.")
    press(fan, "Reveal my card")
    expect(fan.get_by_text("The Eager Squire")).to_be_visible()


def test_a_double_tap_on_save_mints_one_batch(site, visitor):
    owner = visitor()
    become_owner(owner, site)
    set_up_batch(owner, "mint a batch of codes")
    owner.get_by_label("Number of codes").fill("20000")
    owner.locator("[name=_save]").evaluate(
        "save => { save.click(); setTimeout(() => save.click(), 100); }"
    )
    expect(owner.get_by_text("The codes are minted").first).to_be_visible()
    assert site.shell("print(Batch.objects.count())") == "2\n"  # With the welcome code's.


def test_the_preview_follows_the_form_and_its_picture_outlives_a_mistake(site, visitor):
    owner = visitor()
    become_owner(owner, site)
    press(owner, "enter a Character")
    card = owner.locator("#card-preview")
    owner.get_by_label("Name").fill("Dame <b>Dagger</b>")
    owner.get_by_label("Kind").select_option("support")
    owner.get_by_label("When", exact=True).select_option("grapple")
    owner.get_by_label("What happens").select_option("lead")
    expect(card.locator(".support")).to_contain_text("After any Grapple, you lead.")
    owner.get_by_label("What happens").focus()
    expect(card).to_be_in_viewport()
    expect(card.locator(".character-name")).to_have_text("Dame <b>Dagger</b>")

    def choose(data):
        file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}
        owner.get_by_label("Picture:").set_input_files(file)

    choose(b"not a picture")
    expect(owner.locator("#preview-problem")).to_contain_text("not a whole JPEG")
    choose(picture())
    expect(card.locator(".whole img")).to_have_js_property("naturalWidth", 40)
    expect(card).to_contain_text("Online: After any Grapple, you lead.")
    owner.get_by_text("More", exact=True).click()
    owner.get_by_label("Slug").fill("no good")
    press(owner, "Save")
    owner.get_by_label("Slug").fill("dagger")
    press(owner, "Save")
    owner.goto("/cards/dagger/")
    expect(owner.locator(".character img")).to_have_js_property("naturalWidth", 40)


def test_two_fans_are_matched_by_their_wishes_and_trade(site, visitor):
    site.shell(TWO_CARDS)
    ann, bo = visitor(), visitor()
    for fan, name, spare, wish in [
        (ann, "Ann", "demo-queen", "The Wise Fool"),
        (bo, "Bo", "demo-fool", "The Errant Queen"),
    ]:
        sign_up(fan, name)
        fan.context.grant_permissions(["clipboard-read", "clipboard-write"])
        fan.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(mint(site, spare, 2)))
        fan.get_by_label("Your code").press("Control+v")
        expect(fan.get_by_label("Your code")).to_have_value(re.compile(r"^[\w-]+, [\w-]+$"))
        press(fan, "Reveal my card")
        press(fan, "Open my binder")
        expect(fan.get_by_text("2 copies")).to_be_visible()
        fan.get_by_label("Search").fill(wish)
        expect(fan.locator(".pockets > li")).to_have_count(1)
        fan.get_by_role("link", name=wish).click()
        press(fan, "Add to my wishlist")
        press(fan, "Trades")
        press(fan, "Find me matches")

    bo.get_by_role("link", name="Can spare: The Errant Queen").click()
    expect(bo.get_by_label("Give The Wise Fool")).to_be_checked()
    assert_fits_the_screen(bo)
    press(bo, "Send the offer")
    expect(bo.get_by_text("Your offer is waiting")).to_be_visible()

    ann.goto("/binder/")
    press(ann, "Trades 1")
    ann.get_by_role("link", name="From Bo").click()
    press(ann, "Accept")
    expect(ann.get_by_text("changed hands")).to_be_visible()
    for fan in (ann, bo):
        fan.goto("/binder/")
        expect(fan.locator(".character-name")).to_have_text(["The Errant Queen", "The Wise Fool"])


class TestWithNoSignal:
    def at_home(self, page):
        """One visit with a signal installs the site."""
        page.goto("/")
        page.evaluate("navigator.serviceWorker.ready")
        eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))

    def test_codes_are_kept_and_sent_once_the_site_is_back_though_they_have_run_out(
        self, site, visitor
    ):
        site.shell(TWO_CARDS)
        scanned, typed = mint(site, "demo-queen")[0], mint(site, "demo-fool")[0]
        fan = visitor()
        sign_up(fan, "Robin")
        self.at_home(fan)
        site.kill()

        fan.get_by_label("Your code").fill(f"{typed}, {typed[:-1]}")
        press(fan, "Reveal my card")
        expect(fan.get_by_role("heading", name="No signal")).to_be_visible()
        fan.goto(f"/r/{scanned}")
        press(fan, "Keep it for later")
        expect(fan.get_by_text("is saved on this phone")).to_have_count(2)
        expect(fan.locator("#mistyped")).to_be_hidden()
        fan.get_by_label("Your code").fill(slip := "JTWM-T524-3WZY")
        press(fan, "Keep it for later")
        expect(fan.locator("#mistyped")).to_be_visible()
        fan.locator("#pouch .notice", has_text=slip).get_by_text("Forget it").click()
        expect(fan.get_by_text("is saved on this phone")).to_have_count(2)
        fan.goto("about:blank")

        site.shell(RUN_OUT)
        site.start()
        fan.goto("/rules/")
        expect(fan.get_by_text("gave you The Wise Fool")).to_be_visible()
        expect(fan.get_by_text("looks mistyped")).to_be_visible()
        fan.get_by_text("gave you The Errant Queen").get_by_role("link").click()
        expect(fan.get_by_role("heading", name="It is yours!")).to_be_visible()
        expect(fan.locator("#pouch .notice")).to_have_text([re.compile("looks mistyped")])

    def test_a_strangers_code_is_sent_when_the_signal_returns(self, site, visitor):
        fan = visitor()
        self.at_home(fan)
        fan.context.set_offline(True)
        fan.goto(site.printed(r"(/r/\S+)"))
        press(fan, "Keep it for later")
        expect(fan.get_by_text("when you have a signal")).to_be_visible()
        fan.context.clear_cookies()
        fan.context.set_offline(False)
        press(fan, "See it")
        expect(fan.get_by_role("heading", name="It is yours!")).to_be_visible()

    def test_other_pages_get_their_files_from_the_site_so_that_an_upgrade_shows(self, visitor):
        fan = visitor()
        self.at_home(fan)
        assert "export" in fan.evaluate("""async () => {
            const store = await caches.open((await caches.keys())[0]);
            const { url } = (await store.keys()).find(({ url }) => url.includes("/js/dom."));
            await store.put(url, new Response("old"));
            return (await fetch(url)).text();
        }""")

    def test_a_signal_that_hangs_counts_as_none(self, site, visitor):
        fan = visitor()
        sign_up(fan, "Robin")
        self.at_home(fan)
        fan.get_by_label("Your code").fill(site.printed(r"/r/(\S+)"))
        with site.frozen():
            press(fan, "Reveal my card")
            expect(fan.get_by_text("is saved on this phone")).to_be_visible()
        expect(fan.get_by_text("gave you The Eager Squire")).to_be_visible()
        assert site.shell("print(Copy.objects.count())") == "1\n"

    def test_chromium_would_install_the_site(self, site, visitor):
        fan = visitor()
        self.at_home(fan)
        manifest = fan.context.new_cdp_session(fan).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
        for icon in manifest["manifest"]["icons"]:
            width, height = Image.open(io.BytesIO(fan.request.get(icon["url"]).body())).size
            assert icon["sizes"] == f"{width}x{height}"


def test_the_words_fit_on_every_card_up_to_the_longest(site, visitor):
    longest = {"trigger": "struck", "effect": "fetch", "prize": "grapple", "line": "diagonal"}
    longest |= {"losing": True, "limit": "discard"}
    site.shell(
        "words = 'Marmaduke Wolfram of Monmouth and the Seven Windy Meadows, ' * 2\n"
        "for kind in ['fighter', 'support']:\n"
        "    for n in range(5, 41, 5):\n"
        f"        for able, ability in enumerate([{{}}, {longest}]):\n"
        "            Character.objects.create(slug=f'{kind}{n}-{able}', kind=kind,\n"
        "                ability=ability, name=words[:n], motto=words[:2 * n],\n"
        "                performer=words[:n], is_starter=True, card_set=CardSet.objects.get())"
    )
    fan = visitor()
    sign_up(fan, "Robin")
    for page in (1, 2):
        fan.goto(f"/binder/?set=starter&page={page}")
        expect(fan.locator(".character")).to_have_count(24)
        overflowing = fan.locator(".character").evaluate_all("""cards => cards.filter(card => {
            const words = card.querySelector(".character-words");
            const art = card.querySelector(".character-art");
            return words.scrollHeight > words.clientHeight
                || art.clientHeight < card.clientHeight / 5;
        }).map(card => card.parentElement.href)""")
        assert overflowing == []
