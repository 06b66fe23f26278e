"""The binder page: one pocket for every card, owned or not, grouped by set."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q

from binder.models.cards import Character
from binder.models.collections import Copy, Wish
from binder.models.events import Event
from binder.models.sets import CardSet
from binder.presenters import events
from fmsf_site.core.text import contains_every_word

POCKETS_PER_PAGE = 24


@dataclass
class Pocket:
    """One card, with a fan's counts of it."""

    character: Character
    won: int
    on_paper: int
    is_wished: bool
    meet_at: Event | None = None
    """The next event at which the card's performer appears."""

    @property
    def count(self) -> int:
        return self.won + self.on_paper

    @property
    def spares(self) -> int:
        return max(self.won - 1, 0)

    @property
    def is_borrowed(self) -> bool:
        """Whether it is a starter card that the fan does not own, but may play."""
        return self.character.is_starter and not self.count


SHOW_FILTERS: dict[str, Callable[[Pocket], object]] = {
    "all": lambda pocket: True,
    "owned": lambda pocket: pocket.count,
    "missing": lambda pocket: not pocket.count,
    "spares": lambda pocket: pocket.spares,
    "wished": lambda pocket: pocket.is_wished,
}


class PocketFilter(NamedTuple):
    q: str = ""
    show: str = ""
    kind: str = ""
    set: str = ""
    with_borrowed: bool = True

    def matches(self, pocket: Pocket) -> bool:
        card = pocket.character
        if pocket.is_borrowed and not self.with_borrowed:
            return False
        if self.kind and self.kind != card.kind:
            return False
        if self.set and self.set != (card.card_set and card.card_set.slug):
            return False
        if not SHOW_FILTERS[self.show or "all"](pocket):
            return False
        return not self.q or self._matches_search(card)

    def _matches_search(self, card: Character) -> bool:
        words = [card.name, card.performer, card.motto, card.wording, str(card.card_set or "")]
        return contains_every_word(" ".join(words), self.q)


class SetSection(NamedTuple):
    """One set's pockets. `owned` and `total` count the whole set, whatever the filter."""

    card_set: CardSet | None
    pockets: list[Pocket]
    owned: int
    total: int


def pockets_of(user_id: int | None, **lookups: object) -> list[Pocket]:
    """Return one pocket for each card, with this fan's counts. A visitor owns nothing."""
    cards = Character.objects.filter(**lookups).select_related("card_set").order_by("name", "pk")
    performers = {card.performer for card in cards} if lookups else None
    next_events = events.next_event_by_performer(among=performers)
    pockets = pockets_for_cards(user_id, cards)
    for pocket in pockets:
        pocket.meet_at = next_events.get(pocket.character.performer)
    return pockets


def pockets_for_cards(user_id: int | None, cards: Collection[Character]) -> list[Pocket]:
    """Return the pockets of these cards, without `meet_at`."""
    owned, wished = Counter[tuple[int, bool]](), set[int]()
    if user_id:
        copies = Copy.objects.filter(owner=user_id)
        if len(cards) == 1:
            copies = copies.filter(character__in=cards)
        counts = copies.values_list("self_reported", "character")
        for on_paper, card_id, size in counts.annotate(size=Count("*")):
            owned[card_id, on_paper] = size
        wished.update(Wish.objects.filter(user=user_id).values_list("character", flat=True))
    return [
        Pocket(it, won=owned[it.pk, False], on_paper=owned[it.pk, True], is_wished=it.pk in wished)
        for it in cards
    ]


def group_by_set(pockets: list[Pocket], pocket_filter: PocketFilter) -> list[SetSection]:
    def order(pocket: Pocket) -> tuple[bool, bool, str, int]:
        return _set_order(pocket.character.is_starter, pocket.character.card_set)

    sections = []
    for _, group in groupby(sorted(pockets, key=order), order):
        in_set = list(group)
        # Fighters are upright and Supports sideways, so group them to keep the rows even.
        in_set.sort(key=lambda pocket: (not pocket.count, pocket.character.kind))
        if shown := list(filter(pocket_filter.matches, in_set)):
            owned = sum(bool(pocket.count) for pocket in in_set)
            sections.append(SetSection(in_set[0].character.card_set, shown, owned, len(in_set)))
    return sections


def set_progress(user_id: int) -> list[SetSection]:
    """Return the sections of `group_by_set` with counts only, which loads no cards."""
    owned = Q(pk__in=Copy.objects.filter(owner=user_id).values("character"))
    groups = Character.objects.order_by().values_list("is_starter", "card_set")
    sets = CardSet.objects.in_bulk()
    counted = groups.annotate(owned=Count("pk", filter=owned), total=Count("pk"))
    sections = {
        _set_order(is_starter, sets.get(set_id)): SetSection(sets.get(set_id), [], *counts)
        for is_starter, set_id, *counts in counted
    }
    return [sections[index] for index in sorted(sections)]


def _set_order(is_starter: bool, card_set: CardSet | None) -> tuple[bool, bool, str, int]:
    return is_starter, not card_set, str(card_set), card_set.pk if card_set else 0


def paginate_sections(
    sections: list[SetSection], number: str | None
) -> tuple[Page[tuple[int, Pocket]], list[SetSection]]:
    """Return one page of pockets, and the sections cut down to that page."""
    pockets = [
        (index, pocket) for index, section in enumerate(sections) for pocket in section.pockets
    ]
    page = Paginator(pockets, POCKETS_PER_PAGE, orphans=POCKETS_PER_PAGE // 4).get_page(number)
    return page, [
        sections[index]._replace(pockets=[pocket for _, pocket in group])
        for index, group in groupby(page, itemgetter(0))
    ]
