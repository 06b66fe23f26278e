"""A binder as its pages show it: a pocket for every card, filled or not, set by set."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q

from binder.models.cards import CardSet, Character
from binder.models.collections import Copy, Wish
from binder.models.events import Event
from binder.presenters import events
from fmsf_site.core.text import contains_every_word

POCKETS_PER_PAGE = 24


@dataclass
class Pocket:
    character: Character
    won: int
    on_paper: int
    is_wished: bool
    meet_at: Event | None

    @property
    def count(self) -> int:
        return self.won + self.on_paper

    @property
    def spares(self) -> int:
        return max(self.won - 1, 0)

    @property
    def is_borrowed(self) -> bool:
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

    def admits(self, pocket: Pocket) -> bool:
        card = pocket.character
        if pocket.is_borrowed and not self.with_borrowed:
            return False
        if self.kind and self.kind != card.kind:
            return False
        if self.set and self.set != (card.card_set and card.card_set.slug):
            return False
        return bool(SHOW_FILTERS[self.show or "all"](pocket)) and (not self.q or self._finds(card))

    def _finds(self, card: Character) -> bool:
        words = [card.name, card.performer, card.motto, card.wording, str(card.card_set or "")]
        return contains_every_word(" ".join(words), self.q)


class SetSection(NamedTuple):
    """One set. Its progress is that of the whole set, whichever pockets are shown."""

    card_set: CardSet | None
    pockets: list[Pocket]
    owned: int
    total: int


def pockets_of(user_id: int | None, **which: object) -> list[Pocket]:
    """A visitor's are all empty."""
    cards = list(
        Character.objects.filter(**which).select_related("card_set").order_by("name", "pk")
    )
    meetings = events.next_event_by_performer(
        among={card.performer for card in cards} if which else None
    )
    pockets = pockets_for_cards(user_id, cards)
    for pocket in pockets:
        pocket.meet_at = meetings.get(pocket.character.performer)
    return pockets


def pockets_for_cards(user_id: int | None, cards: Collection[Character]) -> list[Pocket]:
    """As `pockets_of`, with no word of where to meet the performers."""
    have, wished = Counter[tuple[int, bool]](), set[int]()
    if user_id:
        copies = Copy.objects.filter(owner=user_id)
        if len(cards) == 1:
            copies = copies.filter(character__in=cards)
        piles = copies.values_list("self_reported", "character")
        for on_paper, card_id, size in piles.annotate(size=Count("*")):
            have[card_id, on_paper] = size
        wished.update(Wish.objects.filter(user=user_id).values_list("character", flat=True))
    return [
        Pocket(
            card,
            won=have[card.pk, False],
            on_paper=have[card.pk, True],
            is_wished=card.pk in wished,
            meet_at=None,
        )
        for card in cards
    ]


def group_by_set(pockets: list[Pocket], wanted: PocketFilter) -> list[SetSection]:
    def order(pocket: Pocket) -> tuple[bool, bool, str, int]:
        return _set_order(pocket.character.is_starter, pocket.character.card_set)

    found = []
    for _, group in groupby(sorted(pockets, key=order), order):
        whole = list(group)
        # Cards of one shape lie together, or the rows would be ragged.
        whole.sort(key=lambda pocket: (not pocket.count, pocket.character.kind))
        if shown := list(filter(wanted.admits, whole)):
            owned = sum(bool(pocket.count) for pocket in whole)
            found.append(SetSection(whole[0].character.card_set, shown, owned, len(whole)))
    return found


def set_progress(user_id: int) -> list[SetSection]:
    """A fan's whole binder as `group_by_set` has it, but with no pockets, so that no card is read."""
    owned = Q(pk__in=Copy.objects.filter(owner=user_id).values("character"))
    groups = Character.objects.order_by().values_list("is_starter", "card_set")
    sets = CardSet.objects.in_bulk()
    counted = groups.annotate(owned=Count("pk", filter=owned), total=Count("pk"))
    found = {
        _set_order(is_starter, sets.get(set_id)): SetSection(sets.get(set_id), [], *counts)
        for is_starter, set_id, *counts in counted
    }
    return [found[place] for place in sorted(found)]


def _set_order(is_starter: bool, card_set: CardSet | None) -> tuple[bool, bool, str, int]:
    return is_starter, not card_set, str(card_set), card_set.pk if card_set else 0


def paginate_sections(
    found: list[SetSection], number: str | None
) -> tuple[Page[tuple[int, Pocket]], list[SetSection]]:
    """One page of a binder, and its leaves with only that page's pockets."""
    pockets = [(place, pocket) for place, leaf in enumerate(found) for pocket in leaf.pockets]
    page = Paginator(pockets, POCKETS_PER_PAGE, orphans=POCKETS_PER_PAGE // 4).get_page(number)
    return page, [
        found[place]._replace(pockets=[pocket for _, pocket in some])
        for place, some in groupby(page, itemgetter(0))
    ]
