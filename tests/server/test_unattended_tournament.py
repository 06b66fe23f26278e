"""An online cup whose organizer has gone to bed."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Event

import httpx
import pytest
from websockets.exceptions import WebSocketException

from games.bots.fmsf.easy import choose_move
from tests.support.site import eventually
from tests.support.sockets import Player

pytestmark = pytest.mark.slow

SCHEDULE = """
from django.utils import timezone
cup = Tournament.objects.create(
    name="Cup", slug="cup", starts_at=timezone.now(), press_window=0, system="swiss",
    cut="single", cut_size=8, unattended=False,
)
for user in User.objects.all():
    cup.entrants.create(user=user)
Tournament.objects.update(unattended=True)
"""
LONGEST = 900


def attend(site, token, seed, is_over):
    """Find each table and play it, through whatever happens to the server."""
    chance = Random(seed)
    with httpx.Client(headers={"Authorization": f"Token {token}"}, trust_env=False) as client:
        while not is_over.wait(3):
            with suppress(OSError, httpx.TransportError, WebSocketException):
                for match in client.get(f"{site.url}/api/v1/matches/?show=mine").json()["results"]:
                    with Player(site, match["id"], token) as player:
                        play_seat(player, chance)


def play_seat(player, chance):
    """Most strikes are yielded to, which keeps a match short."""
    while not (view := player.until(lambda v: v["result"] or v["seat"] in v["awaited"]))["result"]:
        yields = view["phase"] == "answer" and chance.random() < 0.9
        player.send(player.option("yield") if yields else choose_move(view, chance))
        player.until(lambda later, seq=view["seq"]: later["seq"] > seq or later["result"])


def test_a_swiss_of_32_with_a_top_8_finishes_by_itself_through_a_sigkill(new_site, tmp_path):
    site = new_site.start()
    tokens = site.make_users(*[f"player{number}" for number in range(32)])
    site.shell(SCHEDULE)
    is_over = Event()

    def page_says(words):
        time.sleep(2)
        return words in site.get("/tournaments/cup/").text

    with ThreadPoolExecutor(len(tokens)) as threads:
        clients = [threads.submit(attend, site, t, n, is_over) for n, t in enumerate(tokens)]
        try:
            eventually(lambda: page_says("Round 3"), LONGEST)
            site.kill()
            site.start()
            eventually(lambda: page_says("Champion"), LONGEST)
        finally:
            is_over.set()
    for client in clients:
        client.result()

    record = json.loads(
        site.shell("import json; print(json.dumps(Tournament.objects.get().record))")
    )
    assert [len(tables) for tables in record["rounds"]] == [16] * 5
    assert sum(map(len, record["cut"]["rounds"])) == 7
    assert "forfeit" not in json.dumps(record)
    (file := tmp_path / "cup.jsonl").write_text(json.dumps(record))
    afresh = {
        row["id"]: row["place"] for row in json.loads(site.manage("standings", file))["standings"]
    }
    stored = site.shell("print(dict(Entrant.objects.order_by('pk').values_list('pk', 'place')))")
    assert stored.strip() == str(dict(sorted(afresh.items())))
    eventually(lambda: len(set(re.findall(r"player\d+", site.get("/leaderboard/").text))) == 32)
