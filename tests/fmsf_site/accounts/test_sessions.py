"""Sockets are signed in many at a time, and each as Django would."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from fmsf_site.accounts.services.sessions import users_for_sessions
from fmsf_site.accounts.services.tokens import issue_token, revoke_all, users_for_tokens


def login_of(user):
    (client := Client()).force_login(user)
    return client.session.session_key


def test_many_logins_take_two_queries(make_user, django_assert_num_queries):
    users = [make_user() for _ in range(5)]
    keys = [login_of(user) for user in users]
    with django_assert_num_queries(2):
        assert users_for_sessions([*keys, keys[0]]) == [*users, users[0]]


def change_password(user, key):
    user.set_password("another one altogether")
    user.save()


def suspend(user, key):
    user.is_active = False
    user.save()


def expire(user, key):
    Session.objects.filter(pk=key).update(expire_date=timezone.now() - timedelta(seconds=1))


def tamper(user, key):
    Session.objects.filter(pk=key).update(session_data="e30:bad:signature")


def delete(user, key):
    user.delete()


@pytest.mark.parametrize("spoil", [change_password, suspend, expire, tamper, delete])
def test_a_login_that_no_longer_holds_is_a_visitor_and_spoils_no_other(make_user, spoil):
    spoilt, other = make_user(), make_user()
    keys = [login_of(spoilt), login_of(other)]
    spoil(spoilt, keys[0])
    assert [user.pk for user in users_for_sessions(keys)] == [None, other.pk]


def test_a_login_from_before_the_secret_key_was_replaced_holds(user, settings):
    key = login_of(user)
    settings.SECRET_KEY_FALLBACKS, settings.SECRET_KEY = [settings.SECRET_KEY], "new" * 20
    assert users_for_sessions([key]) == [user]


def test_a_cookie_of_any_shape_is_a_visitor(db):
    assert not any(user.pk for user in users_for_sessions(["", "\0", "\udcff", "a" * 5000, "' --"]))


def test_each_token_gives_its_own_user(make_user):
    first, second, revoked = users = [make_user() for _ in range(3)]
    tokens = [issue_token(user=user) for user in users]
    revoke_all(user_id=revoked.pk)
    assert users_for_tokens([*reversed(tokens), "\0", tokens[1]]) == [
        *(None, second, first),
        *(None, second),
    ]
