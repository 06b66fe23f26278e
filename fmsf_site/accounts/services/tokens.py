"""API tokens. Only their digests are stored."""

import secrets
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import OperationalError, transaction
from django.utils import timezone

from fmsf_site.accounts import signals
from fmsf_site.accounts.models import ApiToken, User, digest
from fmsf_site.accounts.services.guests import refuse_guest
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, not_found

LAST_USED_PRECISION = timedelta(hours=1)


class NewToken(NamedTuple):
    row: ApiToken
    secret: str


def issue_token(*, user: User, name: str = "") -> str:
    """Make a token for the host's command, which has no limit on their number."""
    return _issue(user.pk, name).secret


@transaction.atomic
def create_token(*, user_id: int, name: str) -> NewToken:
    refuse_guest(user_id, "make an API token")
    lock_users(user_id)
    if ApiToken.objects.filter(user_id=user_id).count() >= settings.FMSF_TOKENS_PER_USER:
        detail = f"You can have {settings.FMSF_TOKENS_PER_USER} tokens. Revoke one first."
        raise Refusal("too-many-tokens", detail)
    return _issue(user_id, name)


@transaction.atomic
def revoke(*, user_id: int, token_id: int) -> None:
    deleted, _ = ApiToken.objects.filter(user_id=user_id, pk=token_id).delete()
    if not deleted:
        raise not_found("There is no such token. It may have been revoked already.")
    signals.access_revoked.send(User, user_id=user_id)


@transaction.atomic
def revoke_all(*, user_id: int) -> None:
    """Delete a user's tokens, and close their sockets even if they had none."""
    ApiToken.objects.filter(user_id=user_id).delete()
    signals.access_revoked.send(User, user_id=user_id)


def user_for_token(token: str) -> User | None:
    return users_for_tokens([token])[0]


def users_for_tokens(tokens: list[str]) -> list[User | None]:
    """Map tokens to active users in one query, and record that they were used."""
    digests, now = [digest(token) for token in tokens], timezone.now()
    rows = ApiToken.objects.filter(digest__in=digests, user__is_active=True).select_related("user")
    found = {row.digest: row for row in rows.order_by()}
    lately = now - LAST_USED_PRECISION
    if stale := [r.pk for r in found.values() if not r.last_used_at or r.last_used_at < lately]:
        with suppress(OperationalError):  # A full disk is no reason to turn a reader away.
            ApiToken.objects.filter(pk__in=stale).update(last_used_at=now)
    return [found[each].user if each in found else None for each in digests]


def _issue(user_id: int, name: str) -> NewToken:
    secret = secrets.token_hex(20)
    row = ApiToken.objects.create(user_id=user_id, name=name, digest=digest(secret))
    return NewToken(row, secret)
