"""A data folder and a backup that commit ac9c679 made go on under today's code.

make_format_1.py says what is in them. The server's clock starts an hour after they were made.
"""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from tests.support.site import PASSWORD, PATIENCE, PLAIN_HTTP, ROOT, SQLITE, Site, eventually
from tests.support.sockets import play, seated
from tests.support.two_factor import app_code

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-m", "tests.support.stepped_clock"]
HOUR = 60 * 60


@pytest.fixture(params=["data folder", pytest.param("backup", marks=pytest.mark.both_databases)])
def upgraded(request, tmp_path):
    """The running site, and what its users know."""
    is_backup = request.param == "backup"
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), old := tmp_path / "old")
    facts = json.loads((old / "facts.json").read_text())
    facts["offset"] = int(facts["made_at"] + HOUR - time.time()) // 30 * 30
    facts["client"] = old / "play_a_match.py"
    folder, database = (tmp_path, None) if is_backup else (old, SQLITE)
    with Site.fresh(folder, database, migrated=False) as site:
        site.env |= {"PYTHONPATH": str(ROOT), "FMSF_TEST_CLOCK_OFFSET": str(facts["offset"])}
        if is_backup:
            restore = site.launch(*COMMAND, "restore", old / "site.backup").process
            assert restore.wait(3 * PATIENCE) == 0, site.output
        yield site.launch(*COMMAND, "serve", "--port", "0").wait_until_ready(), facts


def test_everything_that_was_under_way_goes_on(upgraded):
    for check in [
        the_guest_is_still_signed_in,
        unused_codes_work_once,
        two_factor_sign_in_takes_the_app_or_a_recovery_code,
        the_match_is_played_out,
        the_held_move_is_played_and_ends_its_match,
        the_tournament_finds_a_champion,
        the_old_example_client_plays_a_match,
    ]:
        check(*upgraded)


def the_guest_is_still_signed_in(site, facts):
    cookie = {"Cookie": f"sessionid={facts['guest_session']}"}
    [copy] = site.get("/api/v1/binder/", headers=cookie).json()["results"]
    assert copy["card"] == "starter-knight"


def unused_codes_work_once(site, facts):
    robin, marian = facts["tokens"]["Robin"], facts["tokens"]["Marian"]
    for code in facts["unused_codes"]:
        assert site.post("redemptions/", robin, code=code).status_code == 201
    for code in [facts["used_code"], *facts["unused_codes"]]:
        assert site.post("redemptions/", marian, code=code).json()["error"] == "used"


def two_factor_sign_in_takes_the_app_or_a_recovery_code(site, facts):
    def signs_in_with(code):
        with httpx.Client(base_url=site.url, follow_redirects=True, **PLAIN_HTTP) as browser:
            page = browser.get("/accounts/login/")
            for fields in [{"login": "Sheriff", "password": PASSWORD}, {"code": code}]:
                token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
                page = browser.post(page.url, data=fields | token)
            return browser.get("/api/v1/binder/").status_code == 200

    assert signs_in_with(app_code(facts["authenticator_key"], facts["offset"] // 30))
    assert signs_in_with(facts["recovery_codes"][0])
    assert not signs_in_with(facts["recovery_codes"][0])


def the_match_is_played_out(site, facts):
    pair = [facts["tokens"]["Robin"], facts["tokens"]["Marian"]]
    with seated(site, facts["match"], pair) as players:
        for player, before in zip(players, facts["views"], strict=True):
            assert {key: player.view[key] for key in before} == before
        assert play(players)["result"]["ending"] in ("points", "deck")


def the_held_move_is_played_and_ends_its_match(site, facts):
    held = facts["held"]
    with seated(site, held["match"], [facts["tokens"]["Robin"]]) as [player]:
        result = player.until(lambda view: view["result"])["result"]
    assert (result["ending"], result["winners"]) == ("points", [1 - held["move"]["seat"]])
    record = site.get(f"/api/v1/matches/{held['match']}/record/").json()
    assert record["moves"][held["seq"] :] == [held["move"]]


def the_tournament_finds_a_champion(site, facts):
    def unfinished_match():
        for match in set(re.findall(r"/matches/(\w+)/", site.get("/tournaments/cup/").text)):
            view = site.get(f"/api/v1/matches/{match}/").json()
            # After a tie, the page still links to the first match.
            while view["result"] and view["result"]["sudden_death"]:
                match = view["result"]["sudden_death"]
                view = site.get(f"/api/v1/matches/{match}/").json()
            if not view["result"]:
                return match, [facts["tokens"][player["name"]] for player in view["players"]]
        return site.get("/api/v1/tournaments/cup/").json()["status"] == "finished"

    endings = []
    while (found := eventually(unfinished_match)) is not True:
        with seated(site, *found) as players:
            endings.append(play(players)["result"]["ending"])
    assert len(endings) >= 3, "Two semi-finals and a final, and any sudden deaths."
    assert set(endings) <= {"points", "deck"}


def the_old_example_client_plays_a_match(site, facts):
    command = [sys.executable, facts["client"], site.url, facts["tokens"]["Robin"]]
    printed = subprocess.check_output(
        command, env=site.env | {"no_proxy": "*"}, text=True, timeout=3 * PATIENCE
    )
    assert re.search(r"Robin (wins|loses) with \d", printed)
