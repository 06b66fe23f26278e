"""Update a player's tables and sockets when their account changes."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from fmsf_site.accounts import signals
from games import account_changes
from games.live.revocation import close_sockets


@receiver(signals.access_revoked)
def _close_sockets(user_id: int, **_: Any) -> None:
    close_sockets(user_id=user_id)


@receiver(signals.user_renamed)
def _show_new_name(user_id: int, **_: Any) -> None:
    transaction.on_commit(lambda: account_changes.refresh_tables(user_id=user_id), robust=True)


@receiver(signals.user_suspended)
def _leave_tables(user_id: int, **_: Any) -> None:
    account_changes.leave_every_table(user_id=user_id)
