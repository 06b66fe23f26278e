"""The one-time link that makes the site's first staff account."""

import secrets
from http import HTTPStatus

from django.db import transaction
from django.urls import reverse

from binder.base.refusals import Refusal
from fmsf_site.accounts.models import OwnerInvitation, User, digest


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def invite_owner() -> str:
    """The path of a new link."""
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
