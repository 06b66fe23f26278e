"""Match one fan's spares to another's wishes. Both must have opted in."""

from collections import defaultdict
from typing import NamedTuple

from binder.models.blocks import blocked_either_way
from binder.models.cards import Character
from binder.models.collections import Collector, Copy, Wish

MAX_MATCHES = 20


class TradeMatch(NamedTuple):
    name: str
    they_have: list[Character]
    """Their spares that this fan wishes for."""
    they_want: list[Character]
    """This fan's spares that they wish for."""


def matches_for(user_id: int) -> list[TradeMatch]:
    """Return fans with a spare that this fan wishes for. Those who want one back come first."""
    if not _have_opted_in(user_id):
        return []
    my_spares = _spares_of(user_id)
    fans = Collector.objects.filter(matching=True, user__is_active=True)
    others = fans.exclude(user__in={user_id, *blocked_either_way(user_id)})
    # Spares are rare, so find them first. That query needs only an index.
    wished = Wish.objects.filter(user=user_id).values("character")
    spares = Copy.objects.filter(character__in=wished).spares()
    having = others.filter(user__in={owner for _, owner in spares})
    names = dict(having.values_list("user", "user__username"))
    they_have, they_want = defaultdict(list), defaultdict(list)
    for card, owner in spares:
        if owner in names:
            they_have[names[owner]].append(card)
    for owner, card in Wish.objects.filter(user__in=names).values_list("user", "character"):
        if card in my_spares:
            they_want[names[owner]].append(card)

    def rank(name: str) -> tuple[int, int, str]:
        return -min(len(they_have[name]), len(they_want[name])), -len(they_have[name]), name

    best = sorted(they_have, key=rank)[:MAX_MATCHES]
    cards = Character.objects.only("name", "slug").in_bulk(
        {pk for name in best for pk in they_have[name] + they_want[name]}
    )

    def named(ids: list[int]) -> list[Character]:
        return sorted((cards[pk] for pk in ids), key=str)

    return [TradeMatch(name, named(they_have[name]), named(they_want[name])) for name in best]


def _have_opted_in(*user_ids: int) -> bool:
    return Collector.objects.filter(user__in=user_ids, matching=True).count() == len(user_ids)


def _spares_of(user_id: int) -> set[int]:
    return {card for card, _ in Copy.objects.filter(owner=user_id).spares()}
