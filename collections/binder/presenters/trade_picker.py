"""The searchable, paged lists of cards on the page for a new trade."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator

from binder.models.cards import Character
from binder.models.collections import Wish
from binder.presenters.pockets import POCKETS_PER_PAGE, pockets_for_cards
from binder.presenters.trade_matches import _have_opted_in, _spares_of
from fmsf_site.core.text import contains_every_word


class Choice(NamedTuple):
    character: Character
    note: str
    is_ticked: bool


class ChoicePage(NamedTuple):
    """One page of a list. Ticked cards show on every page, whatever the search."""

    name: str
    ticked: list[Choice]
    """The ticked cards that are not on this page."""
    page: Page[Choice]

    @property
    def choices(self) -> list[Choice]:
        return [*self.ticked, *self.page]


def choices_for(
    *, user_id: int, partner_id: int, give: list[str], take: list[str]
) -> dict[str, list[Choice]]:
    """Return the three lists by name, each with wished-for cards first and then by name."""
    spares, wishes = set[int](), set[int]()
    if _have_opted_in(user_id, partner_id):
        spares = _spares_of(partner_id)
        wishes = set(Wish.objects.filter(user=partner_id).values_list("character", flat=True))
    pockets = pockets_for_cards(user_id, Character.objects.order_by("name", "pk"))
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
    return ChoicePage(name, [c for c in choices if c.is_ticked and c not in page], page)
