"""Write format-1.zip: a site in use, as the code of commit ac9c679 stored it.

It needs that commit's files and requirements:

    FMSF_TEST_COMMAND="python OLD/manage.py" python -m tests.upgrade.make_format_1
"""

import json
import shutil
import tempfile
import time
from pathlib import Path

import httpx

from tests.support.site import COMMAND, PASSWORD, PLAIN_HTTP, SQLITE, Site
from tests.support.sockets import open_match, play, seated

KEY = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
PEOPLE = f"""
import json
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
Event.objects.create(name="Faire", slug="faire", last_day="2999-01-01")
for name in ["Robin", "Marian", "Tuck", "Will", "John", "Alan"]:
    User.objects.create_user(name)
user = User.objects.create_user("Sheriff", password={PASSWORD!r})
TOTP.activate(user, {KEY!r})
print(json.dumps(RecoveryCodes.activate(user).get_unused_codes()))
"""


def become_a_guest(site, code):
    """Start a match with a bot, redeem a code, and return the session's cookie."""
    with httpx.Client(base_url=site.url, follow_redirects=True, **PLAIN_HTTP) as browser:
        for path, fields in [("/play/bot/", {}), ("/redeem/", {"code": code})]:
            browser.get("/redeem/")
            token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            browser.post(path, data=fields | token).raise_for_status()
        assert browser.get("/api/v1/binder/").json()["results"]
        return browser.cookies["sessionid"]


def hold_a_last_move(site, pair):
    """Yield every point of a match, and kill the server while the last yield is in its window."""
    match = open_match(site, pair, press_window=1)
    with seated(site, match, pair) as players:
        while True:
            view = play(players, moves=1, bot=yield_if_possible)
            mover = players[view["awaited"][0]]
            if view["phase"] == "answer" and view["scores"][1 - mover.view["seat"]] == 4:
                mover.send(move := mover.option("yield"))
                seq = mover.receive("held")["seq"]
                site.kill()
                return {"match": match, "seq": seq, "move": move}


def yield_if_possible(view, _rng):
    return next((move for move in view["moves"] if move["do"] == "yield"), view["moves"][0])


def use(site):
    """Leave things half done on the site, and return what its users would know."""
    recovery_codes = json.loads(site.shell(PEOPLE))
    mint = ["mint_codes", "--event=faire", "--card=starter-knight", "--count=3"]
    used, *unused = site.manage(*mint).split()
    names = ["Robin", "Marian", "Tuck", "Will", "John", "Alan"]
    tokens = {name: site.manage("issue_token", name).strip() for name in names}
    session = become_a_guest(site, used)
    site.schedule_cup(*names[2:])
    pair = [tokens["Robin"], tokens["Marian"]]
    match = open_match(site, pair)
    with seated(site, match, pair) as players:
        play(players, moves=6)
        views = [player.view for player in players]
    held = hold_a_last_move(site, pair)
    assert site.shell("print(HeldMove.objects.count())").strip() == "1"
    return {
        "held": held,
        "made_at": time.time(),
        "guest_session": session,
        "authenticator_key": KEY,
        "recovery_codes": recovery_codes,
        "used_code": used,
        "unused_codes": unused,
        "tokens": tokens,
        "match": match,
        "views": [{key: view[key] for key in ("seq", "hand", "scores")} for view in views],
    }


if __name__ == "__main__":
    Site.forks = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with Site.fresh(folder, SQLITE, migrated=False) as site:
            (folder / "facts.json").write_text(json.dumps(use(site.start()), indent=2))
            site.manage("backup", folder / "site.backup")
        for log in folder.glob("*.log"):
            log.unlink()
        shutil.copy(Path(COMMAND[-1]).parent / "examples/play_a_match.py", folder)
        shutil.make_archive(str(Path(__file__).with_name("format-1")), "zip", folder)
