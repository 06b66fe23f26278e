"""Whose spares fit whose wishes. It tells only of fans who have opted in, and only to such fans."""

from collections import defaultdict
from typing import NamedTuple

from binder.base.blocks import kept_apart
from binder.models import Character, Collector, Copy, Wish

MOST_MATCHES = 20


class Match(NamedTuple):
    name: str
    they_have: list[Character]
    """Their spares that this fan wishes for."""
    they_want: list[Character]
    """This fan's spares that they wish for."""


class Stall(NamedTuple):
    """What one fan may see of another's binder, as ids of Characters."""

    spares: set[int]
    wishes: set[int]


def matches_for(user_id: int) -> list[Match]:
    """Fans with a spare from this fan's wishlist, those who want something in return first."""
    if not _have_opted_in(user_id):
        return []
    mine = _stall(user_id)
    others = Copy.objects.filter(owner__collector__matching=True, owner__is_active=True)
    fitting = others.filter(character__in=mine.wishes).exclude(
        owner__in={user_id, *kept_apart(user_id)}
    )
    they_have, they_want = defaultdict(list), defaultdict(list)
    for name, card in fitting.spares():
        they_have[name].append(card)
    wishes = Wish.objects.filter(user__collector__matching=True, character__in=mine.spares)
    for name, card in wishes.values_list("user__username", "character"):
        they_want[name].append(card)

    def fit(name: str) -> tuple[int, int, str]:
        return -min(len(they_have[name]), len(they_want[name])), -len(they_have[name]), name

    cards = Character.objects.in_bulk(mine.spares | mine.wishes)

    def named(ids: list[int]) -> list[Character]:
        return sorted((cards[pk] for pk in ids), key=str)

    best = sorted(they_have, key=fit)[:MOST_MATCHES]
    return [Match(name, named(they_have[name]), named(they_want[name])) for name in best]


def stall_of(*, owner_id: int, seen_by: int) -> Stall:
    return _stall(owner_id) if _have_opted_in(owner_id, seen_by) else Stall(set(), set())


def _have_opted_in(*user_ids: int) -> bool:
    return Collector.objects.filter(user__in=user_ids, matching=True).count() == len(user_ids)


def _stall(user_id: int) -> Stall:
    spares = Copy.objects.filter(owner_id=user_id).spares()
    wishes = Wish.objects.filter(user_id=user_id).values_list("character", flat=True)
    return Stall({card for _, card in spares}, set(wishes))
