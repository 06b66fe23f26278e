"""Making and revoking API tokens, and what else ends somebody's access."""

import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from fmsf_site.accounts.models import ApiToken, User
from fmsf_site.accounts.services import passwords
from fmsf_site.accounts.services.tokens import issue_token
from games.models import Dismissal
from tests.support.guests import browser_of, new_guest, sign_in, sign_up
from tests.support.site import PASSWORD
from tests.support.two_factor import app_code, with_two_steps
from tests.support.user_history import tables_holding

PAGE, API = "/accounts/tokens/", "/api/v1/account/tokens/"
NEW_PASSWORD = "four blue mackerel"


def works(token):
    answer = Client().get("/api/v1/binder/", headers={"Authorization": f"Token {token}"})
    return {200: True, 401: False}[answer.status_code]


def is_dismissed(user):
    return Dismissal.objects.filter(user_id=user.pk).exists()


def manage(*arguments):
    call_command(*arguments, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def admin_form(user, **changes):
    rows = {
        f"{inline}-{count}_FORMS": 0
        for inline in ("api_tokens", "redemptions")
        for count in ("TOTAL", "INITIAL")
    }
    return {"username": user.username, **rows, **changes}


class TestTokens:
    def test_on_the_page_one_is_shown_once_listed_and_revoked(self, user):
        client = browser_of(user)
        assert "not your password" in client.post(PAGE, {"name": "x", "password": "guess"}).text
        page = client.post(PAGE, {"name": "<b>Bot</b>", "password": PASSWORD})
        token = re.search(r'id="token">(\w+)', page.text)[1]
        assert tables_holding(token) == set()
        assert "Not used yet" in client.get(PAGE).text
        assert works(token)
        listing = client.get(PAGE).text
        assert "&lt;b&gt;Bot" in listing
        assert "Last used" in listing

        revoke = f"{PAGE}{user.api_tokens.get().pk}/revoke/"
        client.get(revoke)
        assert works(token)
        client.post(revoke)
        assert (works(token), is_dismissed(user)) == (False, True)

    def test_by_api_too_and_only_ones_own(self, user, api, api_as, make_user):
        assert api.post(API, {"name": "Bot"}).json()["error"] == "wrong-password"
        made = api.post(API, {"name": "Bot", "password": PASSWORD}).json()
        token, path = made.pop("token"), f"{API}{made['id']}/"
        assert api.get(API).json()["results"][1:] == [made]
        assert api_as(make_user()).delete(path).status_code == 404
        assert api.delete(f"{API}{10**30}/").status_code == 404
        assert works(token)
        assert api.delete(path).status_code == 204
        assert (works(token), is_dismissed(user)) == (False, True)

    def test_making_one_takes_the_second_step_and_has_limits(self, user, api, settings):
        settings.FMSF_TOKENS_PER_USER = 2
        request, spare = {"name": "Bot", "password": PASSWORD}, with_two_steps(user)
        assert api.post(API, request).json()["error"] == "wrong-code"
        assert api.post(API, request | {"code": app_code()}).status_code == 201
        assert api.post(API, request | {"code": spare[0]}).json()["error"] == "too-many-tokens"
        assert new_guest()[1].post(API, request, "application/json").json()["error"] == "guest"

    def test_use_is_written_down_once_an_hour(self, user, clock):
        token = issue_token(user=user)

        def writes():
            with CaptureQueriesContext(connection) as queries:
                assert works(token)
            return sum(query["sql"].startswith("UPDATE") for query in queries)

        assert [writes(), writes()] == [1, 0]
        clock.tick(3601)
        assert [writes(), writes()] == [1, 0]
        assert user.api_tokens.get().last_used_at == clock.now

    def test_the_host_lists_and_revokes(self, user):
        name = user.username
        first, second = (manage("issue_token", name, "--name", it) for it in ["Bot", "Other"])
        listed = [json.loads(line) for line in manage("list_tokens", name).splitlines()]
        assert [row["name"] for row in listed] == ["Bot", "Other"]
        manage("revoke_token", name, "--id", listed[0]["id"])
        assert (works(first), works(second), is_dismissed(user)) == (False, True, True)
        with pytest.raises(CommandError, match="no such token"):
            manage("revoke_token", name, "--id", listed[0]["id"])
        with pytest.raises(CommandError, match="Nobody has"):
            manage("revoke_token", "nobody", "--all")
        manage("revoke_token", name, "--all")
        assert not works(second)

    def test_the_owner_revokes_in_the_admin(self, user, admin_client):
        token, path = issue_token(user=user, name="Bot"), f"/admin/accounts/user/{user.pk}/change/"
        assert "Bot" in admin_client.get(path).text
        row = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 1, "0-id": user.api_tokens.get().pk}
        ticked = {f"api_tokens-{key}": value for key, value in (row | {"0-DELETE": "on"}).items()}
        admin_client.post(path, admin_form(user, is_active="on", **ticked))
        assert (works(token), is_dismissed(user)) == (False, True)

    def test_a_token_is_printed_but_not_stored_and_dies_with_the_account(self, user):
        token = manage("issue_token", user.username)
        assert works(token)
        assert not works(ApiToken.objects.get().digest)
        User.objects.update(is_active=False)
        assert not works(token)

    def test_an_unknown_name_gets_none(self, db):
        with pytest.raises(CommandError, match="Nobody has the name"):
            manage("issue_token", "nobody")


class TestEndingAccess:
    @pytest.mark.parametrize("road", ["button", "form", "shell"])
    def test_suspension_stops_pages_tokens_and_sockets(self, user, admin_client, road):
        phone, token = browser_of(user), issue_token(user=user)
        path = f"/admin/accounts/user/{user.pk}/"
        if road == "button":
            admin_client.post(f"{path}moderate/", {"do": "suspend"})
        elif road == "form":
            admin_client.post(f"{path}change/", admin_form(user))
        else:
            user.is_active = False
            user.save()
        assert (works(token), is_dismissed(user)) == (False, True)
        assert phone.get("/accounts/").status_code == 302
        assert phone.get("/api/v1/binder/").status_code == 401

    @pytest.mark.parametrize("road", ["page", "recovery code", "link", "admin", "command"])
    def test_a_new_password_stops_them_too(self, user, admin_client, monkeypatch, road):
        phone, token, laptop = browser_of(user), issue_token(user=user), Client()
        twice = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        if road == "page":
            browser_of(user).post("/accounts/password/change/", {"oldpassword": PASSWORD, **twice})
        elif road == "recovery code":
            code = passwords.issue_recovery_code(user=user)
            form = {"name": user.username, "code": code, "new_password": NEW_PASSWORD}
            laptop.post("/accounts/forgot/", form)
        elif road == "link":
            laptop.post(laptop.get(passwords.reset_path(user=user)).url, twice)
        elif road == "admin":
            admin_client.post(f"/admin/accounts/user/{user.pk}/password/", twice)
        else:
            monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
            manage("changepassword", user.username)
        assert (works(token), is_dismissed(user)) == (False, True)
        assert phone.get("/accounts/").status_code == 302

    @pytest.mark.parametrize("path", ["/accounts/logout/", "/admin/logout/"])
    def test_signing_out_closes_sockets(self, admin_client, admin_user, path):
        admin_client.post(path)
        assert is_dismissed(admin_user)

    def test_a_guest_who_signs_in_is_gone_and_one_who_signs_up_plays_on(self, user):
        (merged, one_phone), (upgraded, another) = new_guest(), new_guest()
        sign_in(one_phone, user.username)
        sign_up(another, "Tuck")
        assert [is_dismissed(each) for each in (merged, upgraded, user)] == [True, False, False]

    def test_hashing_a_password_anew_ends_nothing(self, user, settings):
        token, old_hash = issue_token(user=user), user.password
        newer = "django.contrib.auth.hashers.ScryptPasswordHasher"
        settings.PASSWORD_HASHERS = [newer, *settings.PASSWORD_HASHERS]
        assert user.check_password(PASSWORD)
        assert user.password != old_hash
        assert (works(token), is_dismissed(user)) == (True, False)
