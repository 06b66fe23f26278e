"""A site in use moves from a laptop to PostgreSQL, and back, by way of a file."""

import json
import threading
from contextlib import contextmanager

import pytest

from tests.support.backups import rows_of
from tests.support.site import SQLITE, Site, eventually
from tests.support.sockets import play, seated

CROWD = """
import json
from binder.services.batches import mint_batch
from django.test import Client
from fmsf_site.accounts.services.tokens import issue_token
event, card = Event.objects.get(), Character.objects.get(slug="eager-squire")
codes = mint_batch(event=event, characters=[card], count=5000).codes.values_list("text", flat=True)
users = [User.objects.create_user(name) for name in ["Ann", "Bob", "Cy"]]
(phone := Client()).force_login(users[0])
tokens = [issue_token(user=user) for user in users]
print(json.dumps([list(codes), tokens, phone.cookies["sessionid"].value]))
"""


@pytest.fixture
def laptop(tmp_path):
    with Site.fresh(tmp_path / "laptop", SQLITE) as site:
        site.env.pop("REDIS_URL", None)
        yield site


@pytest.fixture
def host(tmp_path, services):
    (tmp_path / "host").mkdir()
    with Site.fresh(tmp_path / "host", *services) as site:
        site.env["FMSF_SECRET_KEY"] = "a key of the host's own, which all of its machines share"
        yield site


@contextmanager
def redeeming(site, token, codes):
    """One fan takes codes off the list, and goes on for as long as the block does."""
    statuses, is_over = [], threading.Event()

    def redeem():
        while not is_over.wait(0.02) and len(codes) > 10:
            statuses.append(site.post("redemptions/", token, code=codes.pop()).status_code)

    fan = threading.Thread(target=redeem)
    fan.start()
    try:
        eventually(lambda: statuses)
        yield
    finally:
        is_over.set()
        fan.join()
    assert set(statuses) == {201}


def check_consistent(backup):
    won = [row["id"] for row in rows_of(backup, "binder.redemption")]
    assert won
    assert [row["redemption_id"] for row in rows_of(backup, "binder.copy")] == won
    assert [row["redemption_id"] for row in rows_of(backup, "binder.redemption_cards")] == won


def test_a_site_in_use_moves_to_postgresql_and_back(laptop, host, tmp_path):
    laptop.start()
    host.start()
    assert not (laptop.folder / "data" / "backups").exists()
    codes, (ann, bob, cy), login = json.loads(laptop.shell(CROWD))
    match = laptop.schedule_cup("Ann", "Bob")
    with seated(laptop, match, [ann, bob]) as players:
        shown = play(players, moves=4)
        with redeeming(laptop, cy, codes):
            laptop.manage("backup", tmp_path / "out")
    laptop.kill()
    check_consistent(tmp_path / "out")

    host.manage("restore", tmp_path / "out")

    assert host.get("/api/v1/binder/", cookies={"sessionid": login}).status_code == 200
    assert host.post("redemptions/", ann, code=codes[0]).status_code == 201
    with seated(host, match, [ann, bob]) as players:
        for part in ["seq", "hand", "scores"]:
            assert players[0].view[part] == shown[part]
        shown = play(players, moves=2)
        with redeeming(host, cy, codes):
            host.shell("from fmsf_site.backups.tasks import back_up_if_due as due; due.delay()")
            [nightly] = eventually(lambda: list(host.folder.glob("data/backups/*.backup")))
    check_consistent(nightly)
    again = host.run("restore", nightly)
    assert (again.returncode, again.stdout, again.stderr.count("\n")) == (1, "", 1)

    with Site.fresh(tmp_path / "tent", SQLITE) as tent:
        tent.env.pop("REDIS_URL", None)
        tent.start().manage("restore", nightly)

        assert tent.get("/api/v1/binder/", cookies={"sessionid": login}).status_code == 200
        answers = [tent.post("redemptions/", bob, code=code) for code in codes[:2]]
        assert [answer.status_code for answer in answers] == [409, 201]
        with seated(tent, match, [ann, bob]) as players:
            assert players[0].view["seq"] == shown["seq"]
            assert play(players)["result"]["ending"] in ("points", "deck")
