"""The site's owners: the one-time link that makes the first, and the rule that one stays."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from fmsf_site.accounts.models import OwnerInvitation, User, digest
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal


def has_owner() -> bool:
    return _owners().exists()


def is_last_owner(user_id: int) -> bool:
    return _owner_ids_with_passwords() == [user_id]


@contextmanager
def last_owner_guard(*, user_id: int, by: int) -> Iterator[None]:
    """Open a transaction to change an account, and refuse it if it leaves the site no owner.

    It locks every owner, so that two cannot each count on the other to stay.
    """
    with transaction.atomic():
        owner_ids = _owner_ids_with_passwords()
        lock_users(user_id, by, *(owner_ids if user_id in owner_ids else []))
        was_last = is_last_owner(user_id)
        yield
        if was_last and not _owner_ids_with_passwords():
            detail = "This is the site's only owner. Make somebody else an owner first."
            raise Refusal("last-owner", detail)


def invite_owner() -> str:
    """Return the path of a new one-time link."""
    token = secrets.token_urlsafe(24)
    OwnerInvitation.objects.create(digest=digest(token))
    return reverse("owner-setup", args=[token])


def is_invited(token: str) -> bool:
    return not has_owner() and OwnerInvitation.objects.filter(digest=digest(token)).exists()


@transaction.atomic
def make_owner(*, user: User, token: str) -> None:
    invitations = OwnerInvitation.objects.select_for_update().order_by("pk")
    if digest(token) not in invitations.values_list("digest", flat=True) or has_owner():
        raise Refusal("used", "This site already has its owner.", HTTPStatus.GONE)
    OwnerInvitation.objects.all().delete()
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


def _owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_staff=True, is_active=True)


def _owner_ids_with_passwords() -> list[int]:
    with_passwords = _owners().exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    return list(with_passwords.values_list("pk", flat=True))
