"""The binder page: one pocket for every card, owned or not, grouped by set."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q

from binder.models.cards import Character
from binder.models.collections import Copy, Wish
from binder.models.events import Event
from binder.models.sets import CardSet, FinishedSet
from binder.models.site_settings import current_site
from binder.models.welcome import WELCOME_CARD_SLUG
from binder.presenters import events
from fmsf_site.core.text import contains_every_word

POCKETS_PER_PAGE = 24

T = TypeVar("T")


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
        words += [card.printed_text, card.number, card.rarity, card.credit]
        return contains_every_word(" ".join(words), self.q)


class SetSection(NamedTuple):
    """One set's pockets. The counts are of the whole set, whatever the filter."""

    card_set: CardSet | None
    pockets: list[Pocket]
    owned: int
    won: int
    """How many of `owned` are not only self-reported."""
    total: int
    is_starter: bool
    finish: FinishedSet | None


def listed_for(user_id: int | None) -> Q:
    """Match the cards that the owner has not hidden, and any that this fan has a copy of."""
    site, listed = current_site(), Q()
    if not site.shows_starter_set:
        listed &= Q(is_starter=False) & ~Q(slug=WELCOME_CARD_SLUG)
    if not site.has_fencing:
        listed &= ~Q(kind=Character.Kind.FENCING)
    if listed and user_id:
        listed |= Q(pk__in=Copy.objects.filter(owner=user_id).values("character"))
    return listed


def printed_order(card: Character) -> tuple[bool, list[str | int], str, int]:
    """Sort by printed number, with 2 before 10. Cards without one follow, by name."""
    parts = re.split("([0-9]+)", card.number.casefold())
    number = [int(part) if index % 2 else part for index, part in enumerate(parts)]
    return not card.number, number, card.name.casefold(), card.pk


def pockets_of(user_id: int | None, **lookups: object) -> list[Pocket]:
    """Return one pocket for each listed card, with this fan's counts. A visitor owns nothing."""
    cards = Character.objects.filter(listed_for(user_id), **lookups).order_by("name", "pk")
    cards = cards.select_related("card_set__reward")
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


def owned_first(pockets: Iterable[Pocket]) -> list[Pocket]:
    """Sort for a binder. Fighters are upright and Supports sideways, so each keep together."""
    return sorted(
        pockets, key=lambda it: (not it.count, it.character.kind, printed_order(it.character))
    )


def finishes_of(user_id: int | None) -> dict[int | None, FinishedSet]:
    """Return the sets that a fan has finished, by their ids."""
    mine = FinishedSet.objects.filter(user=user_id) if user_id else FinishedSet.objects.none()
    return {it.card_set_id: it for it in mine.select_related("reward_copy__character")}


def sets_among(pockets: Iterable[Pocket]) -> list[CardSet]:
    """Return the sets of these pockets, with the starter set last."""
    cards = (pocket.character for pocket in pockets)
    sets = {_set_order(it.is_starter, it.card_set): it.card_set for it in cards if it.card_set}
    return [sets[index] for index in sorted(sets)]


def group_by_set(
    pockets: list[Pocket], pocket_filter: PocketFilter, finishes: Mapping[int | None, FinishedSet]
) -> list[SetSection]:
    """Return a section for each set that has a match. Its pockets keep their order."""

    def order(pocket: Pocket) -> tuple[bool, bool, str, int]:
        return _set_order(pocket.character.is_starter, pocket.character.card_set)

    sections = []
    for _, group in groupby(sorted(pockets, key=order), order):
        in_set = list(group)
        if shown := list(filter(pocket_filter.matches, in_set)):
            card = in_set[0].character
            section = SetSection(
                card.card_set,
                shown,
                owned=sum(bool(pocket.count) for pocket in in_set),
                won=sum(bool(pocket.won) for pocket in in_set),
                total=len(in_set),
                is_starter=card.is_starter,
                finish=finishes.get(card.card_set_id),
            )
            sections.append(section)
    return sections


def set_progress(user_id: int) -> list[SetSection]:
    """Return the sections of `group_by_set` with counts only, which loads no cards."""
    copies = Copy.objects.filter(owner=user_id)
    cards = Character.objects.filter(listed_for(user_id)).order_by()
    counted = cards.values_list("is_starter", "card_set").annotate(
        owned=Count("pk", filter=Q(pk__in=copies.values("character"))),
        won=Count("pk", filter=Q(pk__in=copies.won().values("character"))),
        total=Count("pk"),
    )
    sets, finishes = CardSet.objects.select_related("reward").in_bulk(), finishes_of(user_id)
    sections = [
        SetSection(sets.get(set_id), [], owned, won, total, is_starter, finishes.get(set_id))
        for is_starter, set_id, owned, won, total in counted
    ]
    return sorted(sections, key=lambda it: _set_order(it.is_starter, it.card_set))


def _set_order(is_starter: bool, card_set: CardSet | None) -> tuple[bool, bool, str, int]:
    return is_starter, not card_set, str(card_set), card_set.pk if card_set else 0


def paginate_pockets(pockets: list[T], number: str | None) -> Page[T]:
    return Paginator(pockets, POCKETS_PER_PAGE, orphans=POCKETS_PER_PAGE // 4).get_page(number)


def paginate_sections(
    sections: list[SetSection], number: str | None
) -> tuple[Page[tuple[int, Pocket]], list[SetSection]]:
    """Return one page of pockets, and the sections cut down to that page."""
    pockets = [
        (index, pocket) for index, section in enumerate(sections) for pocket in section.pockets
    ]
    page = paginate_pockets(pockets, number)
    return page, [
        sections[index]._replace(pockets=[pocket for _, pocket in group])
        for index, group in groupby(page, itemgetter(0))
    ]
