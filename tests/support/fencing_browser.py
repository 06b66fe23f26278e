"""What a fencer does at the table in a browser."""

from tests.support.browser_actions import fast_animations, seq_of
from tests.support.site import eventually


def tap_card(page, name):
    page.locator(f'#hand [aria-pressed=false]:has([name="{name}"])').first.click()


def tap_move(page, move):
    """Make a move as a player would, once the table offers it."""
    if move["do"] == "discard":
        page.locator("#discarding").click()
    for card in move.get("cards", [move["card"]] if "card" in move else []):
        page.locator(f"#hand [aria-pressed=false]:has([art={card}])").first.click()
    if "on" in move and page.locator(f"#laid-{move['on']}:not(.chosen)").count():
        page.locator(f"#laid-{move['on']}").click()
    page.locator("#move").click()


def take_go(page):
    """Play the first lit card, as a newcomer would. With none, pass or swap some."""
    seq = seq_of(page)
    lit = page.locator("#hand .usable")
    if not lit.count() and "Your turn" in page.locator("#prompt").inner_text():
        page.locator("#discarding").click()
        for card in lit.all()[:3]:
            card.click()
    elif lit.count():
        lit.first.click()
    page.locator("#move").click()
    eventually(lambda: seq_of(page) > seq)


def fence_to_the_end(*pages):
    def step():
        for page in pages:
            if page.locator("#carry-on").count():
                page.locator("#carry-on").click()
            elif page.locator("#move, #discarding").count():
                take_go(page)
        return all(page.locator(".result").count() for page in pages)

    with fast_animations(*pages):
        eventually(step, seconds=300)
