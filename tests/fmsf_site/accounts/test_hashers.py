import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from fmsf_site import settings as site_settings
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import passwords
from fmsf_site.accounts.services.sessions import users_for_sessions
from tests.support.guests import browser_of, sign_in, sign_up
from tests.support.site import PASSWORD

OWASP_MINIMUM = "argon2$argon2id$v=19$m=19456,t=2,p=1$"


@pytest.fixture(autouse=True)
def real_hashers(db, settings):
    settings.PASSWORD_HASHERS = site_settings.PASSWORD_HASHERS


@pytest.fixture
def robin():
    stored = PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=10)
    return User.objects.create(username="Robin", password=stored)


def is_signed_in(browser):
    return browser.get("/binder/").status_code == 200


def test_a_new_password_is_stored_with_argon2id(client):
    sign_up(client, "Robin")
    assert User.objects.get().password.startswith(OWASP_MINIMUM)


def test_signing_in_upgrades_an_old_hash_and_keeps_every_login(robin, client):
    phone = browser_of(robin)
    sign_in(client, "Robin")
    assert User.objects.get().password.startswith(OWASP_MINIMUM)
    assert users_for_sessions([phone.session.session_key]) == [robin]
    assert [is_signed_in(phone), is_signed_in(client)] == [True, True]
    assert is_signed_in(sign_in(Client(), "Robin").client)


def test_a_browser_stays_known_through_an_upgrade(robin, client, settings):
    phone = browser_of(robin)
    assert is_signed_in(phone)
    phone.post("/accounts/logout/")
    sign_in(client, "Robin")
    settings.FMSF_MISSES_PER_ACCOUNT = 1
    sign_in(Client(), "Robin", "wrong")
    assert not is_signed_in(sign_in(Client(), "Robin").client)
    assert is_signed_in(sign_in(phone, "Robin").client)


def test_a_new_password_still_ends_the_logins_that_were_kept(robin, client):
    phone = browser_of(robin)
    sign_in(client, "Robin")
    code = passwords.issue_recovery_code(user=robin)
    passwords.recover(name="Robin", code=code, new_password=PASSWORD)
    assert [is_signed_in(phone), is_signed_in(client)] == [False, False]


def test_an_upgrade_never_undoes_a_change_of_password(robin):
    changed = User.objects.get()
    changed.set_password("four blue badgers")
    changed.save()
    assert robin.check_password(PASSWORD)
    assert User.objects.get().password == changed.password
