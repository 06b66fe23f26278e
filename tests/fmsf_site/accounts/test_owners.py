"""Nothing done on the site leaves it without an owner who can open the admin."""

import pytest
from django.core.management import call_command

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import moderation
from tests.support.guests import browser_of
from tests.support.races import at_once, while_held
from tests.support.site import PASSWORD

USERS = "/admin/accounts/user/"
FLAGS = ["is_staff", "is_superuser", "is_active"]


@pytest.fixture
def make_owner(make_user):
    return lambda **fields: make_user(**dict.fromkeys(FLAGS, True) | fields)


def untick(flag, *, of, client):
    form = {name: "on" for name in FLAGS if name != flag} | {"username": of.username}
    for inline in ["api_tokens", "redemptions"]:
        form |= {f"{inline}-TOTAL_FORMS": 0, f"{inline}-INITIAL_FORMS": 0}
    return client.post(f"{USERS}{of.pk}/change/", form, follow=True)


def owners():
    return User.objects.filter(**dict.fromkeys(FLAGS, True))


@pytest.mark.parametrize("flag", FLAGS)
def test_the_only_owner_cannot_untick_what_makes_them_one(make_owner, flag):
    owner = make_owner()
    for lacking in FLAGS:
        make_owner(**{lacking: False})
    assert "Nothing was saved" in untick(flag, of=owner, client=browser_of(owner)).text
    assert owners().get() == owner


@pytest.mark.parametrize("flag", ["is_staff", "is_superuser"])
def test_one_of_two_can_step_down(make_owner, flag):
    one, other = make_owner(), make_owner()
    untick(flag, of=one, client=browser_of(one))
    assert owners().get() == other


def test_the_only_owner_cannot_turn_their_password_off(make_owner):
    client = browser_of(owner := make_owner())
    form = {"usable_password": "false", "unset-password": "on"}
    assert "only owner" in client.post(f"{USERS}{owner.pk}/password/", form, follow=True).text
    assert owners().get().check_password(PASSWORD)


def test_a_superuser_who_cannot_open_the_admin_is_no_successor(make_owner, api_as):
    owner, _ = make_owner(), make_owner(is_staff=False)
    answer = api_as(owner).post("/api/v1/account/delete/", {"password": PASSWORD})
    assert answer.status_code == 409
    assert owners().get() == owner


def test_a_site_whose_owner_is_shut_out_already_can_invite_another(make_owner, capsys):
    make_owner(is_staff=False)
    call_command("invite_owner")
    assert "/setup/" in capsys.readouterr().out


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_two_owners_cannot_suspend_each_other(self, make_owner):
        one, other = make_owner(), make_owner()
        outcomes = while_held(
            lambda: (yield moderation.suspend(user_id=one.pk, player_id=other.pk)),
            lambda: moderation.suspend(user_id=other.pk, player_id=one.pk),
        )
        assert owners().get() == one
        assert outcomes[1].code == "last-owner"

    def test_two_owners_cannot_demote_each_other(self, make_owner):
        one, other = make_owner(), make_owner()
        ones, others = browser_of(one), browser_of(other)
        pages = at_once(
            lambda: untick("is_superuser", of=other, client=ones),
            lambda: untick("is_superuser", of=one, client=others),
        )
        assert {page.status_code for page in pages} <= {200, 403}
        assert owners().count() == 1
