"""A stranger's first card: a crowd's time to it on SQLite, and the weight of its page."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.codes import CROWD, RUNS, TIMEOUT_SECONDS
from bench.figures import Figure
from bench.phone import Phone
from bench.site import manage, running_site
from bench.troupe import card_art
from bench.weight import first_visit, launch_chromium

CARDS = {"upright": "fighter", "sideways": "support"}

ADD_A_CARD = """
from binder.services import pictures
with open({file!r}, "rb") as art:
    Character.objects.create(
        name={slug!r}, slug={slug!r}, kind={kind!r}, picture=pictures.store(art), whole_card=True,
        printed_text="Once a fight, shout a challenge.", card_set=CardSet.objects.first(),
    )
"""
ANNOUNCE_A_WORD = """
from binder.services import booth
batch = Batch.objects.create(event=Event.objects.get(slug="demo-faire"), kind="word", uses={uses})
batch.characters.add(Character.objects.get(slug="upright"))
booth.set_up(batch=batch, word={word!r})
booth.announce(batch=batch)
"""


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "demo")
        for slug, kind in CARDS.items():
            file = Path(folder, "art.jpg")
            file.write_bytes(card_art(slug, sideways=kind == "support"))
            _shell(folder, ADD_A_CARD.format(file=str(file), slug=slug, kind=kind))
        with running_site(folder) as (_, port):
            slips = [_crowd(port, _mint(folder, "upright", CROWD)) for _ in range(RUNS)]
            yield Figure(f"{CROWD} strangers, a slip each", "s", slips, under=10)
            words = [_crowd(port, [_announce(folder, f"Huzzah{n}")] * CROWD) for n in range(RUNS)]
            yield Figure(f"{CROWD} strangers, one stage word", "s", words, under=10)
            for slug in CARDS:
                [code] = _mint(folder, slug, 1)
                yield Figure(f"The reveal, a card {slug}", "KB", [_weigh(port, code)], under=150)


def _shell(folder: str, script: str) -> None:
    manage(folder, "shell", "--verbosity=0", "-c", script)


def _mint(folder: str, card: str, count: int) -> list[str]:
    return manage(folder, "mint_codes", "--event=demo-faire", f"--card={card}", f"--count={count}")


def _announce(folder: str, word: str) -> str:
    _shell(folder, ANNOUNCE_A_WORD.format(word=word, uses=CROWD))
    return word


def _crowd(port: int, codes: list[str]) -> float:
    """Return the seconds until all have their card, when all start at once from one address."""

    async def at_once() -> float:
        began = time.perf_counter()
        await asyncio.gather(*(_scan(Phone(port), code) for code in codes))
        return time.perf_counter() - began

    return asyncio.run(asyncio.wait_for(at_once(), TIMEOUT_SECONDS))


async def _scan(phone: Phone, code: str) -> str:
    """Open the code's link, tap the button, and see the card. Return the reveal's path."""
    await phone.open(f"/r/{code}")
    answer = await phone.ask("/redeem/", {"code": code})
    assert answer.status == 302, f"A code answered {answer.status}"
    assert "It is yours" in (await phone.open(answer.headers["location"])).text
    return answer.headers["location"]


def _weigh(port: int, code: str) -> float:
    """Return the KB that a phone with nothing cached receives, the offline page's files too."""
    path = asyncio.run(_scan(phone := Phone(port), code))
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        return first_visit(browser, port, phone.cookies["sessionid"], path, drawn=".flip img")[0]
