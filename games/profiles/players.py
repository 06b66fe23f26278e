"""Decide which players a viewer may look up, and how opponents are named."""

from typing import Any, NamedTuple

from django.contrib.auth import get_user_model
from django.db.models import Q

from binder.models.blocks import Block
from binder.models.trades import Trade
from fmsf_site.core.errors import not_found
from games.models import FORMER_PLAYER, Seat

FORMER_KEY = "former"
NO_SUCH_PLAYER = "There is no such player."

PUBLIC_APPEARANCES = [
    Q(seats__match__private=False),
    Q(seats__match__rated=True, seats__match__winners__0__isnull=False),
    Q(standings__isnull=False),
    Q(entries__seed__isnull=False),
    Q(collector__on_board=True),
]
"""Each of these puts an account's name on a page that anybody can find."""


class Opponent(NamedTuple):
    """A person, or all the bots of one level, or all whose accounts are gone or suspended."""

    name: str = FORMER_PLAYER
    id: int | None = None
    bot: str | None = None

    @classmethod
    def bot_of(cls, level: str) -> "Opponent":
        return cls(f"{level.capitalize()} bot", bot=level)

    @property
    def key(self) -> str:
        """The value that stands for this opponent in a URL."""
        return str(self.id or self.bot or FORMER_KEY)


def get_active_player(user_id: int, *, viewer_id: int | None) -> Any:
    """Like `get_visible_player`, but a suspended account is refused as if it did not exist."""
    player = get_visible_player(user_id, viewer_id=viewer_id)
    if not player.is_active:
        raise not_found(NO_SUCH_PLAYER)
    return player


def get_visible_player(user_id: int, *, viewer_id: int | None) -> Any:
    """Return the account, or refuse unless the viewer could have seen its name anyway.

    Ids count up, so without this anybody could list every name.
    """
    account = get_user_model().objects.filter(pk=user_id)
    player = account.first()
    if player and (
        user_id == viewer_id
        or any(account.filter(sign).exists() for sign in PUBLIC_APPEARANCES)
        or (viewer_id and _have_met(user_id, viewer_id))
    ):
        return player
    raise not_found(NO_SUCH_PLAYER)


def _have_met(user_id: int, viewer_id: int) -> bool:
    return (
        Seat.objects.filter(user=user_id, match__seats__user=viewer_id).exists()
        or Trade.objects.of(user_id).of(viewer_id).exists()
        or Block.objects.filter(blocker=viewer_id, blocked=user_id).exists()
    )
