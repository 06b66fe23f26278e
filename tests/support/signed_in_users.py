"""People who are signed in already, for browser tests that are about the table alone."""

import json

from playwright.sync_api import expect

from tests.support.browser_actions import PHONE
from tests.support.sockets import Player

_SIGN_IN = """
import json
from django.test import Client
from fmsf_site.accounts.services.tokens import issue_token

def keys_of(name):
    user, client = User.objects.create_user(name), Client()
    client.force_login(user)
    return {"token": issue_token(user=user), "session": client.session.session_key}

print(json.dumps({name: keys_of(name) for name in names}))
"""


class SignedInUsers:
    def __init__(self, site, visitor, *names):
        self.site, self._visitor = site, visitor
        self._keys = json.loads(site.shell(f"names = {names!r}{_SIGN_IN}"))

    def post(self, name, path, **body):
        return self.site.post(path, self._keys[name]["token"], **body).raise_for_status()

    def seat(self, host, *others, bots=0, **table):
        """A match that has begun, with these people in its first seats."""
        table = {"seats": 1 + len(others) + bots, "bots": bots, "press_window": 0, **table}
        match = self.post(host, "matches/", **table).json()["id"]
        for name in others:
            self.post(name, f"matches/{match}/join/")
        return match

    def socket(self, name, match):
        return Player(self.site, match, self._keys[name]["token"])

    def view(self, match):
        """As a spectator has it."""
        return self.site.get(f"/api/v1/matches/{match}/").json()

    def sign_in(self, page, name):
        session = {"name": "sessionid", "value": self._keys[name]["session"]}
        page.context.add_cookies([{**session, "url": self.site.url}])

    def page(self, name, match, device=PHONE, *, through=None, script=None):
        """Their browser at the table, or with no name a visitor's. `script` runs first."""
        page = self._visitor(device)
        if name:
            self.sign_in(page, name)
        if script:
            page.add_init_script(script)
        page.goto(f"{(through or self.site).url}/matches/{match}/")
        expect(page.locator("#table[data-seq]")).to_be_visible()
        return page
