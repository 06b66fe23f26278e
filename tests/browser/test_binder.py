"""How the binder looks on a phone."""

from playwright.sync_api import expect

from tests.support.browser_actions import assert_fits_the_screen, sign_up

EVERY_SORT_OF_CARD = """
import io
from PIL import Image
from binder.services import pictures

def scan(size):
    Image.new("RGB", size, "red").save(file := io.BytesIO(), "JPEG")
    file.seek(0)
    return pictures.store(file)

words = "Marmaduke Wolfram of Monmouth and the Seven Windy Meadows, " * 10
long = {"name": words[:60], "printed_text": words, "motto": words[:80], "performer": words[:40]}
scans = [scan((50, 80)), scan((70, 50))]
fencing = {"name": words[:40], "type": "relic", "type_name": "Relic", "text": words[:200]}
cards = [
    *({"picture": scan, "whole_card": True} for scan in scans),
    {"kind": "support", "ability": {"trigger": "grapple", "effect": "lead"}},
    {"kind": "fighter"},
    {"kind": "fencing", "guest_face": fencing | {"flavour": "A joke."}},
]
for number, fields in enumerate(cards):
    card = Character.objects.create(slug=f"card-{number}", **long | fields)
    Copy.objects.create(owner=User.objects.get(), character=card, self_reported=True)
Character.objects.create(slug="missing", **long)
"""
SMALLEST_TEXT = """main => Math.min(...[...main.querySelectorAll("*")]
    .filter(it => it.checkVisibility())
    .filter(it => [...it.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(it => parseFloat(getComputedStyle(it).fontSize)))"""
SHAPES = "images => images.map(it => (it.clientWidth / it.clientHeight).toFixed(1)).sort()"


def test_at_360_px_no_text_is_under_12_px_and_scans_keep_their_shape(site, visitor):
    fan = visitor()
    sign_up(fan, "Robin")
    site.shell(EVERY_SORT_OF_CARD)
    for address in ["/binder/?set=starter", "/binder/"]:
        fan.goto(address)
        assert_fits_the_screen(fan)
        assert fan.locator("main").evaluate(SMALLEST_TEXT) >= 12
    expect(fan.locator(".fencing-text")).to_be_visible()
    assert fan.locator(".whole img").evaluate_all(SHAPES) == ["0.6", "1.4"]
    assert fan.locator(".pockets").first.bounding_box()["y"] < 640 / 2
