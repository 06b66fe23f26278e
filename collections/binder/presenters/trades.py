"""Suggest trade partners, and list the cards to pick from for a new trade.

Fans see each other's spares and wishes only if both have opted in.
"""

from collections import defaultdict
from typing import NamedTuple

from django.core.paginator import Page, Paginator

from binder.models.blocks import blocked_either_way
from binder.models.cards import Character
from binder.models.collections import Collector, Copy, Wish
from binder.presenters.pockets import POCKETS_PER_PAGE, listed_for, pockets_for_cards
from fmsf_site.core.text import contains_every_word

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
    wished = Character.objects.filter(listed_for(None), wishes__user=user_id).values("pk")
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


class Choice(NamedTuple):
    character: Character
    note: str
    is_ticked: bool


class ChoicePage(NamedTuple):
    name: str
    page: Page[Choice]
    choices: list[Choice]
    """The page's cards, after the ticked ones from elsewhere, which show whatever the search."""


def choices_for(
    *, user_id: int, partner_id: int, give: list[str], take: list[str]
) -> dict[str, list[Choice]]:
    """Return the three lists by name, each with wished-for cards first and then by name."""
    spares, wishes = set[int](), set[int]()
    if _have_opted_in(user_id, partner_id):
        spares = _spares_of(partner_id)
        wishes = set(Wish.objects.filter(user=partner_id).values_list("character", flat=True))
    cards = Character.objects.filter(listed_for(user_id)).order_by("name", "pk")
    pockets = pockets_for_cards(user_id, cards)
    to_give, their_spares, others = [], [], []
    for pocket in sorted(pockets, key=lambda it: it.character.pk not in wishes):
        if pocket.won:
            card = pocket.character
            note = f"You have {pocket.won}" if pocket.spares else "Your only copy"
            wanted = ". They want it" if card.pk in wishes else ""
            to_give.append(Choice(card, note + wanted, card.slug in give))
    for pocket in sorted(pockets, key=lambda it: not it.is_wished):
        card = pocket.character
        note = "On your wishlist" if pocket.is_wished else "" if pocket.count else "New to you"
        if card.pk in spares:
            their_spares.append(Choice(card, note, card.slug in take))
        elif not card.is_starter or pocket.is_wished:
            others.append(Choice(card, note, card.slug in take))
    return {"to_give": to_give, "their_spares": their_spares, "others": others}


def paginate_choices(name: str, choices: list[Choice], *, search: str, number: str) -> ChoicePage:
    """Return one page. Ticked cards count when paging, so a tick never shifts the pages."""
    found = [
        choice
        for choice in choices
        if contains_every_word(f"{choice.character} {choice.character.performer}", search)
    ]
    page = Paginator(found, POCKETS_PER_PAGE).get_page(number)
    ticked = [choice for choice in choices if choice.is_ticked and choice not in page]
    return ChoicePage(name, page, [*ticked, *page])
