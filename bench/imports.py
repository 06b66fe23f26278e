"""Importing cards with real-sized pictures, by the command and in the admin, on SQLite."""

import re
import tempfile
import time
from pathlib import Path

import httpx

from bench.figures import Figure
from bench.site import manage, running_site
from bench.troupe import write_cards

RUNS = 3
CARDS = 200
GOAL_SECONDS = 60
PAGE = "/admin/binder/character/import/"
CSRF_TOKEN = "a" * 32

SIGN_IN_AN_OWNER = """
from django.test import Client
(browser := Client()).force_login(User.objects.create_superuser("owner"))
print(browser.cookies["sessionid"].value)
"""


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as files:
        sheet = write_cards(Path(files), CARDS)
        first, second = zip(*(_by_command(sheet) for _ in range(RUNS)), strict=True)
        in_admin = [_in_admin(sheet) for _ in range(RUNS)]
    return [
        Figure(f"Import {CARDS} cards with pictures", "s", list(first), under=GOAL_SECONDS),
        Figure("The same again, which changes nothing", "s", list(second)),
        Figure("In the admin: upload, preview and confirm", "s", in_admin, under=GOAL_SECONDS),
    ]


def _by_command(sheet: Path) -> list[float]:
    command = ["import_cards", str(sheet), f"--pictures={sheet.with_name('pictures')}"]
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "migrate")
        for added in (CARDS, 0):
            began = time.perf_counter()
            printed = manage(folder, *command)
            seconds.append(time.perf_counter() - began)
            assert printed == [f'{{"added":{added},"changed":0}}'], printed
    return seconds


def _in_admin(sheet: Path) -> float:
    files = [("file", (sheet.name, sheet.read_bytes()))]
    files += [("pictures", (it.name, it.read_bytes())) for it in sheet.parent.glob("pictures/*")]
    with tempfile.TemporaryDirectory() as folder:
        manage(folder, "migrate")
        [session] = manage(folder, "shell", "--verbosity=0", "-c", SIGN_IN_AN_OWNER)
        with (
            running_site(folder) as (_, port),
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}",
                cookies={"sessionid": session, "csrftoken": CSRF_TOKEN},
                headers={"X-CSRFToken": CSRF_TOKEN},
                timeout=10 * GOAL_SECONDS,
                follow_redirects=True,
                trust_env=False,
            ) as browser,
        ):
            began = time.perf_counter()
            preview = browser.post(PAGE, files=files).text
            [(action, form)] = re.findall(r'(?s)"confirm".*?action="(.*?)"(.*?)</form>', preview)
            fields = dict(re.findall(r'name="(.*?)" value="(.*?)"', form))
            done = browser.post(PAGE + action, data=fields).text
            seconds = time.perf_counter() - began
    assert preview.count(f'<img src="{PAGE}') == CARDS
    assert f"{CARDS} cards added" in done
    return seconds
