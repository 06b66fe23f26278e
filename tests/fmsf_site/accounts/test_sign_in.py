import re
from functools import partial

import pytest
from django.test import Client

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import owners, passwords
from tests.support import guests
from tests.support.races import at_once
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "four blue badgers"


def sign_up(name, path="/accounts/signup/", **more):
    return Client().post(path, {"username": name, "password1": PASSWORD, **more}, follow=True)


def sign_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": name, "password": password})


def recover(name, code, password=NEW_PASSWORD):
    form = {"name": name, "code": code, "new_password": password}
    return Client().post("/accounts/forgot/", form, follow=True)


def follow_reset_link(link):
    client = Client()
    page = client.get(link, follow=True)
    form = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    return client.post(page.request["PATH_INFO"], form) if page.context["form"] else page


class TestSigningUp:
    def test_a_name_and_a_password_are_enough_and_a_recovery_code_is_shown(self):
        page = sign_up("Sir  Robin")
        assert re.fullmatch(r"(\w{4}-){3}\w{4}", page.context["code"])
        assert page.client.get(page.redirect_chain[-1][0]).context["code"] == page.context["code"]
        assert sign_in(" sir robin").status_code == 302

    @pytest.mark.parametrize("twin", ["émile", "ÉMILE", "E\u0301mile", "É\uff4dile"])
    def test_a_name_is_taken_in_every_spelling(self, twin):
        sign_up("Émile")
        assert "already has that name" in sign_up(twin, password1=NEW_PASSWORD).text
        assert User.objects.count() == 1

    @pytest.mark.parametrize(
        "name", ["", "<b>x</b>", "=1+1", "x" * 31, "You", "\u3164", "a\u202eb", "\ufdfa" * 5]
    )
    def test_an_unfit_name_is_refused(self, name):
        assert sign_up(name).context["form"].errors["username"]

    def test_a_form_sent_again_after_a_lost_answer_signs_its_fan_in(self, clock):
        sign_up("Robin")
        assert sign_up("Robin").context["code"]
        clock.tick(3600)
        assert "already has that name" in sign_up("Robin").text

    def test_a_family_may_share_an_address(self):
        for name in ("Robin", "Marian"):
            sign_up(name, email="family@example.org")
        assert User.objects.filter(email="family@example.org").count() == 2

    def test_a_crowd_at_one_address_can_all_sign_up_and_in(self):
        for number in range(40):
            sign_up(f"fan {number}")
            assert sign_in(f"fan {number}").status_code == 302

    @pytest.mark.django_db(transaction=True)
    @pytest.mark.parametrize("is_guest", [False, True])
    def test_a_form_sent_many_times_at_once_makes_one_account_with_one_code(self, is_guest):
        cookies = guests.new_guest()[1].cookies if is_guest else {}
        taps = [Client() for _ in range(6)]
        for tap in taps:
            tap.cookies.load({"csrftoken": "a" * 32} | {k: v.value for k, v in cookies.items()})
        pages = at_once(*[partial(guests.sign_up, tap, "Robin") for tap in taps])
        assert [page.wsgi_request.user for page in pages] == [User.objects.get()] * 6
        [code] = {re.search(r"(\w{4}-){3}\w{4}", page.text)[0] for page in pages}
        assert "password is changed" in recover("Robin", code).text

    def test_a_second_tap_that_is_already_signed_in_still_shows_the_code(self):
        first = sign_up("Robin")
        assert guests.sign_up(first.client, "Robin").context["code"] == first.context["code"]

    def test_a_guest_s_poll_that_is_answered_late_leaves_the_new_login_alone(self):
        _, phone = guests.new_guest()
        old_cookie = f"sessionid={phone.session.session_key}"
        guests.sign_up(phone, "Robin")
        assert "sessionid" not in Client().get("/", headers={"Cookie": old_cookie}).cookies

    def test_another_browser_is_not_told_the_first_one_s_code(self, client):
        client.cookies["csrftoken"] = "a" * 32
        assert guests.sign_up(client, "Robin").context["code"] != sign_up("Robin").context["code"]

    @pytest.mark.parametrize("target", ["https://elsewhere.example/", "//elsewhere.example", "x"])
    def test_the_way_onward_stays_on_the_site(self, target):
        client = sign_up("Robin").client
        assert client.post(f"/accounts/recovery-code/?next={target}").url == "/"


class TestGuessingPasswords:
    def test_ten_misses_stop_that_name_and_nobody_else(self, user, make_user):
        for _ in range(10):
            assert "do not go together" in sign_in(user.username.upper(), "wrong").text
        assert "Too many wrong tries" in sign_in(user.username).text
        assert sign_in(make_user().username).status_code == 302

    def test_the_admin_has_no_door_of_its_own(self, client, admin_user):
        form = {"username": admin_user.username, "password": "password"}
        assert client.post("/admin/login/", form).url.startswith("/accounts/login/")

    def test_recovering_the_account_lifts_the_limit(self, user):
        for _ in range(11):
            sign_in(user.username, "wrong")
        recover(user.username, passwords.issue_recovery_code(user=user))
        assert sign_in(user.username, NEW_PASSWORD).status_code == 302


class TestWaysBack:
    def test_a_recovery_code_works_once_and_signs_other_phones_out(self):
        page = sign_up("Robin")
        code = page.context["code"]
        assert recover("robin", code.lower()).context["code"] != code
        assert sign_in("Robin", NEW_PASSWORD).status_code == 302
        assert page.client.get("/binder/").status_code == 302
        assert recover("Robin", code).status_code == 400

    def test_a_weak_new_password_does_not_spend_the_code(self, user):
        code = passwords.issue_recovery_code(user=user)
        assert "too short" in recover(user.username, code, "abc").text
        assert "password is changed" in recover(user.username, code).text

    def test_an_account_with_no_code_cannot_be_recovered_and_guessing_is_limited(self, user):
        statuses = [recover(user.username, "-").status_code for _ in range(11)]
        assert statuses == [400] * 10 + [429]

    def test_a_new_code_needs_the_password_and_replaces_the_old_one(self, client, user):
        old = passwords.issue_recovery_code(user=user)
        client.force_login(user)
        assert "reauthenticate" in client.post("/accounts/recovery-code/new/").url
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
        assert client.post("/accounts/recovery-code/new/", follow=True).context["code"]
        assert recover(user.username, old).status_code == 400

    def test_the_owner_makes_a_reset_link_that_works_once(self, admin_client, user):
        action = {"action": "make_reset_links", "_selected_action": user.pk}
        [(_, link)] = admin_client.post("/admin/accounts/user/", action).context["links"]
        old_code = passwords.issue_recovery_code(user=user)
        assert follow_reset_link(link).url.startswith("/accounts/recovery-code/")
        assert sign_in(user.username, NEW_PASSWORD).status_code == 302
        assert recover(user.username, old_code).status_code == 400
        assert "has been used" in follow_reset_link(link).text

    def test_mail_is_offered_only_where_it_can_be_sent(self, client):
        assert "by e-mail" not in client.get("/accounts/forgot/").text
        assert client.get("/accounts/password/reset/").url == "/accounts/forgot/"

    def test_a_link_goes_to_the_present_address_alone(self, settings, mailoutbox):
        settings.FMSF_SENDS_MAIL, settings.FMSF_PUBLIC_URL = True, "https://cards.example.org"
        client = sign_up("Robin", email="old@example.org").client
        client.post("/accounts/reauthenticate/", {"password": PASSWORD})
        client.post("/accounts/email/", {"email": "New@example.org"})
        for address in ("old@example.org", "new@example.org"):
            Client().post("/accounts/password/reset/", {"email": address})
        [mail] = mailoutbox
        assert mail.to == ["new@example.org"]
        follow_reset_link(re.search(r"https://cards\.example\.org(/accounts/\S+)", mail.body)[1])
        assert sign_in("Robin", NEW_PASSWORD).status_code == 302


class TestOwner:
    def test_the_link_makes_one_owner(self):
        first, second = owners.invite_owner(), owners.invite_owner()
        assert sign_up("Owner", first).client.get("/admin/").status_code == 200
        assert [sign_up("Usurper", link).status_code for link in (first, second)] == [410, 410]
        User.objects.all().delete()
        assert sign_up("Usurper", second).status_code == 410

    def test_a_guessed_link_or_a_bad_form_spends_nothing(self):
        link = owners.invite_owner()
        assert sign_up("Usurper", "/setup/guess/").status_code == 410
        assert sign_up("Owner", link, password1="short").context["form"].errors
        sign_up("Owner", link)
        assert User.objects.get().is_superuser

    @pytest.mark.django_db(transaction=True)
    def test_links_opened_at_once_make_one_owner(self):
        pages = at_once(*[partial(sign_up, f"Owner {n}", owners.invite_owner()) for n in range(4)])
        assert sorted(page.status_code for page in pages) == [200, 410, 410, 410]
        assert User.objects.count() == 1
