"""A stranger's wrong guesses do not lock out a browser that has signed in before."""

import pytest
from django.test import Client

from fmsf_site.accounts.services import moderation, passwords
from tests.support.guests import browser_of, sign_in, sign_up
from tests.support.site import PASSWORD
from tests.support.two_factor import app_code, with_two_steps

COOKIE, LOCKED = "known_browser", "Too many wrong tries"
SECOND_STEP = "/accounts/login/second-step/"


def signed_out(phone):
    phone.post("/accounts/logout/")
    assert not is_in(phone)
    return phone


def is_in(phone):
    return phone.get("/accounts/").status_code == 200


def known_phone(name, phone=None):
    phone = sign_in(phone or Client(), name).client
    assert is_in(phone)
    return signed_out(phone)


def answered(phone, name, tries):
    """How many wrong passwords get an answer."""
    return sum(LOCKED not in sign_in(phone, name, "wrong").text for _ in range(tries))


def lock_out(name):
    answered(Client(), name, 10)
    assert LOCKED in sign_in(Client(), name).text


def test_it_signs_in_while_new_browsers_wait(user):
    phone = known_phone(user.username)
    lock_out(user.username)
    assert is_in(sign_in(phone, user.username).client)


def test_signing_up_makes_it_known(db):
    phone = signed_out(sign_up(Client(), "Robin").client)
    lock_out("Robin")
    assert is_in(sign_in(phone, "robin").client)


def test_so_does_a_login_from_before_there_were_marks(user):
    phone = browser_of(user)
    phone.get("/")
    lock_out(user.username)
    assert is_in(sign_in(signed_out(phone), user.username).client)


def test_a_familys_phone_is_known_to_each_of_them_and_to_nobody_else(make_user):
    phone, names = Client(), [make_user().username for _ in range(3)]
    for name in names[:2]:
        known_phone(name, phone)
    for name in names:
        lock_out(name)
    assert LOCKED in sign_in(phone, names[2]).text
    for name in names[:2]:
        known_phone(name, phone)


def test_it_stays_known_when_the_account_is_renamed(user, admin_user):
    phone = known_phone(user.username)
    moderation.rename(user_id=admin_user.pk, player_id=user.pk, name="Marian")
    lock_out("Marian")
    assert is_in(sign_in(phone, user.username).client)


def test_a_crowds_misses_at_its_address_leave_it_every_try(user, settings):
    phone, settings.FMSF_MISSES_PER_ADDRESS = known_phone(user.username), 2
    answered(Client(), "somebody else", 5)
    assert answered(phone, user.username, 11) == 10


def test_the_owner_reaches_the_admin_through_the_second_step(make_user):
    owner = make_user(is_staff=True, is_superuser=True)
    phone = known_phone(owner.username)
    with_two_steps(owner)
    thief = sign_in(Client(), owner.username).client
    pages = [thief.post(SECOND_STEP, {"code": "wrong"}) for _ in range(11)]
    assert LOCKED in pages[-1].text
    assert COOKIE not in thief.cookies
    lock_out(owner.username)
    sign_in(phone, owner.username)
    phone.post(SECOND_STEP, {"code": app_code()})
    assert phone.get("/admin/").status_code == 200


def test_its_recovery_code_is_still_heard(user):
    phone = known_phone(user.username)
    form = {"name": user.username, "new_password": "four blue badgers"}
    right = form | {"code": passwords.issue_recovery_code(user=user)}
    for _ in range(10):
        Client().post("/accounts/forgot/", form | {"code": "wrong"})
    assert Client().post("/accounts/forgot/", right).status_code == 429
    assert "password is changed" in phone.post("/accounts/forgot/", right, follow=True).text


def test_whoever_is_signed_in_can_still_confirm_their_password(user, api):
    lock_out(user.username)
    proof = {"password": PASSWORD, "name": "Bot"}
    assert browser_of(user).post("/accounts/reauthenticate/", proof).status_code == 302
    assert api.post("/api/v1/account/tokens/", proof).status_code == 201
    page = browser_of(user).post("/accounts/delete/", proof | {"for_good": "on"}, follow=True)
    assert "is deleted" in page.text


class TestGuessingStaysLimited:
    def test_a_known_browser_uses_up_only_its_own_tries(self, user, settings):
        settings.FMSF_MISSES_BY_KNOWN_BROWSERS = 12
        phone, other = known_phone(user.username), known_phone(user.username)
        assert answered(phone, user.username, 15) == 10
        assert LOCKED in sign_in(phone, user.username).text
        assert is_in(sign_in(other, user.username).client)

    def test_many_known_browsers_share_a_ceiling(self, user, settings):
        settings.FMSF_MISSES_BY_KNOWN_BROWSERS = 12
        phones = [known_phone(user.username) for _ in range(3)]
        assert [answered(phone, user.username, 11) for phone in phones] == [10, 2, 0]

    def test_clearing_the_cookie_on_a_borrowed_phone_brings_no_more(self, user):
        phone, guess = browser_of(user), {"password": "wrong", "for_good": "on"}
        for _ in range(10):
            assert "not your password" in phone.post("/accounts/delete/", guess).text
            phone.cookies.pop(COOKIE, None)
        assert LOCKED in phone.post("/accounts/delete/", guess).text

    def test_a_new_password_makes_strangers_of_other_browsers(self, user):
        phone = known_phone(user.username)
        user.set_password(PASSWORD)
        user.save()
        lock_out(user.username)
        assert LOCKED in sign_in(phone, user.username).text

    @pytest.mark.parametrize("mark", ["", ".", "a.b", "é", "-" * 3000, "0" * 24 + "." + "0" * 24])
    def test_a_made_up_cookie_is_a_strangers(self, user, mark):
        lock_out(user.username)
        (phone := Client()).cookies[COOKIE] = mark
        assert LOCKED in sign_in(phone, user.username).text
