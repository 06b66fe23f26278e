import re
from io import StringIO

import pytest
from django.contrib.auth import SESSION_KEY
from django.core.management import CommandError, call_command
from django.test import Client

from binder.models.log import Deed
from binder.services import redemptions
from fmsf_site.accounts.forms import ConfirmationForm, SpareCodesForm
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import owners, passwords, two_factor
from tests.support.guests import browser_of, new_code, new_guest, sign_in, sign_up
from tests.support.races import at_once
from tests.support.site import PASSWORD
from tests.support.two_factor import app_code, with_two_steps

PAGE, SECOND_STEP = "/accounts/two-step/", "/accounts/login/second-step/"
NEW_PASSWORD = "four blue mackerel"
WRONG = "1234567"


@pytest.fixture
def boss(make_user):
    boss = make_user("Boss", is_staff=True, is_superuser=True)
    boss.spare_codes = with_two_steps(boss)
    return boss


def who(client):
    return int(client.session.get(SESSION_KEY, 0))


def answer(client, code):
    return client.post(SECOND_STEP, {"code": code}, follow=True)


def gets_in(code):
    sign_in(client := Client(), "Boss")
    answer(client, code)
    return bool(who(client))


def spare_codes_on(page):
    return re.search(r'id="spare-codes">([\d ]+)', page.text)[1].split()


class TestTurningItOnAndOff:
    def test_staff_turn_it_on_with_no_verified_address(self, db, api_as):
        sign_up(client := Client(), "Boss", email="boss@example.org")
        assert client.get(PAGE).status_code == 403
        User.objects.update(is_staff=True)
        boss = User.objects.get()
        elsewhere, program = browser_of(boss), api_as(boss)
        assert all(PAGE in client.get(path).text for path in ["/accounts/", "/admin/"])

        key = re.search(r'id="app-key">(\w+)', client.get(PAGE).text)[1]
        assert key in client.get(PAGE).text
        form = {"password": PASSWORD, "code": app_code(key)}
        for mistake in [{"password": "a guess"}, {"code": WRONG}]:
            client.post(PAGE, form | mistake)
            assert not two_factor.is_on(boss.pk)
        codes = spare_codes_on(client.post(PAGE, form))

        assert client.get("/admin/").status_code == 200
        assert elsewhere.get("/admin/").status_code == 302
        assert program.get("/api/v1/binder/").status_code == 401
        assert key not in client.get(PAGE).text
        assert len(codes) == 10
        assert gets_in(codes[0])
        assert not gets_in(form["code"])
        assert str(Deed.objects.get()) == "Boss changed two-step sign-in to on for Boss"

    @pytest.mark.django_db(transaction=True)  # allauth adds its messages on commit.
    def test_the_spare_codes_are_shown_once_with_no_words_of_allauths(self, make_user):
        client = browser_of(make_user(is_staff=True))
        key = re.search(r'id="app-key">(\w+)', client.get(PAGE).text)[1]
        page = client.post(PAGE, {"password": PASSWORD, "code": app_code(key)})
        assert "no-store" in page["Cache-Control"]
        again = client.get(PAGE)
        assert spare_codes_on(page)[0] not in again.text
        assert [*page.context["messages"], *again.context["messages"]] == []

    def test_changing_it_takes_the_password_and_a_code(self, boss):
        client, proof = browser_of(boss), {"password": PASSWORD, "code": app_code()}
        for mistake in [{"password": "a guess"}, {"code": WRONG}, {"code": ""}]:
            client.post(PAGE, proof | mistake | {"turn_off": ""})
            assert two_factor.is_on(boss.pk)
        codes = spare_codes_on(client.post(PAGE, proof))
        assert not gets_in(boss.spare_codes[0])
        client.post(PAGE, proof | {"code": codes[0], "turn_off": ""})
        sign_in(phone := Client(), "Boss")
        assert who(phone) == boss.pk

    def test_no_spare_codes_are_made_if_it_is_turned_off_meanwhile(self, boss, monkeypatch):
        def clean_then_turn_off(form):
            ConfirmationForm.clean(form)
            two_factor.turn_off(user=boss, by=None)

        monkeypatch.setattr(SpareCodesForm, "clean", clean_then_turn_off)
        page = browser_of(boss).post(PAGE, {"password": PASSWORD, "code": app_code()})
        assert two_factor.spare_codes(boss.pk) == []
        assert "is not on for Boss" in page.text

    def test_the_host_turns_it_off_for_somebody_who_is_locked_out(self, boss):
        call_command("turn_off_two_factor", "boss", stdout=StringIO())
        sign_in(phone := Client(), "Boss")
        assert who(phone) == boss.pk
        assert str(Deed.objects.get()) == "The site changed two-step sign-in to off for Boss"
        with pytest.raises(CommandError, match="not on"):
            call_command("turn_off_two_factor", "boss")

    def test_the_admin_does_not_show_the_secrets(self, boss):
        assert browser_of(boss).get("/admin/mfa/authenticator/").status_code == 404


class TestSigningIn:
    def test_the_password_is_not_enough_and_the_way_leads_on(self, boss, client):
        form = {"login": "Boss", "password": PASSWORD, "next": "/admin/"}
        assert client.post("/accounts/login/", form).url == SECOND_STEP
        for code in [WRONG, "", "-", "é" * 6, "9" * 99]:
            assert answer(client, code).status_code == 200
        assert client.post(SECOND_STEP).status_code == 200
        assert "is required" in client.post(SECOND_STEP, {"credential": "{}"}).text
        assert not who(client)
        passwords.issue_recovery_code(user=boss)
        code = app_code(steps_ahead=1)  # The phone's clock is a little fast.
        assert answer(client, f"{code[:3]} {code[3:]}").request["PATH_INFO"] == "/admin/"

    def test_a_code_is_not_enough_either(self, boss, client):
        assert client.post(SECOND_STEP, {"code": app_code()}).url == "/accounts/login/"

    @pytest.mark.django_db(transaction=True)
    def test_each_code_works_once_even_at_the_same_moment(self, boss):
        for code in (app_code(), boss.spare_codes[0]):
            assert sorted(at_once(*[lambda code=code: gets_in(code)] * 3)) == [False, False, True]

    def test_wrong_codes_count_against_the_account_and_cost_no_spare_one(self, boss):
        assert not any(gets_in(WRONG) for _ in range(10))
        sign_in(client := Client(), "Boss")
        assert "Too many wrong tries" in answer(client, boss.spare_codes[0]).text
        assert not gets_in(app_code())
        assert two_factor.spare_codes(boss.pk) == boss.spare_codes

    def test_somebody_suspended_half_way_stays_out(self, boss, client):
        sign_in(client, "Boss")
        User.objects.update(is_active=False)
        answer(client, app_code())
        assert not who(client)

    def test_somebody_deleted_half_way_is_sent_back(self, boss, client):
        sign_in(client, "Boss")
        boss.delete()
        assert client.post(SECOND_STEP, {"code": app_code()}).url == "/accounts/login/"


class TestNoWayRound:
    @pytest.mark.parametrize("as_staff", [False, True])
    def test_the_admins_own_form(self, boss, make_user, as_staff):
        client = browser_of(make_user(is_staff=True)) if as_staff else Client()
        client.post("/admin/login/", {"username": "Boss", "password": PASSWORD})
        assert who(client) != boss.pk

    @pytest.mark.parametrize("road", ["recovery code", "link"])
    def test_a_forgotten_password(self, boss, client, road):
        code = passwords.issue_recovery_code(user=boss)
        if road == "link":
            path = client.get(passwords.reset_path(user=boss)).url
            form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        else:
            path = "/accounts/forgot/"
            form = {"name": "Boss", "code": code, "new_password": NEW_PASSWORD}
        assert client.post(path, form).url == SECOND_STEP
        assert not who(client)
        assert User.objects.get().recovery_digest == ""
        assert 'id="recovery-code"' in answer(client, app_code()).text
        assert who(client) == boss.pk

    def test_signing_up_again_just_after_signing_up(self, boss, client):
        assert "already has that name" in sign_up(client, "Boss").text
        assert not who(client)

    def test_an_owners_invitation(self, boss, client):
        User.objects.update(is_superuser=False)
        assert "already has that name" in sign_up(client, "Boss", owners.invite_owner()).text
        assert not who(client)

    def test_a_guest_brings_their_cards_only_after_the_second_step(self, boss):
        guest, phone = new_guest()
        redemptions.redeem(user_id=guest.pk, typed=new_code())
        assert "One more step" in sign_in(phone, "Boss").text
        assert answer(phone, WRONG).context["user"] == guest
        assert (who(phone), boss.copies.count()) == (guest.pk, 0)
        answer(phone, app_code())
        assert (who(phone), boss.copies.count()) == (boss.pk, 1)
