"""Create, change and delete decks. An unfinished one is saved too, so no work is lost."""

from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal, invalid, not_found
from games.availability import FENCING, check_offered
from games.fencing.catalogue import Counts, catalogue
from games.fencing.deck_lists import ParsedList
from games.fencing.models import Deck
from games.fencing.queries import get_visible

MAX_NAME_LENGTH = 40


class SeenValues(NamedTuple):
    """The values that one page of the builder was given, or has sent since its last save."""

    names: list[str]
    counts: dict[str, set[int]]


class MergeResult(NamedTuple):
    counts: Counts
    taken: dict[str, object]
    """By the builder's field: the changes made elsewhere that were kept, for the page to show."""
    news: str
    """What to tell the user about changes made elsewhere."""


@transaction.atomic
def create(*, user_id: int, name: str, counts: Counts) -> Deck:
    """Create a deck, or return an identical one, so that a repeated request makes only one."""
    check_offered(FENCING)
    name, counts = _clean_name(name), _clean_counts(counts)
    lock_users(user_id)
    own = list(Deck.objects.filter(owner=user_id))
    if twin := next((deck for deck in own if (deck.name, deck.counts) == (name, counts)), None):
        return twin
    if len(own) >= settings.FMSF_DECKS_PER_USER:
        raise Refusal("too-many", f"You have {len(own)} decks. Delete one to make room.")
    return Deck.objects.create(owner_id=user_id, name=name, counts=counts)


def create_from_list(*, user_id: int, pasted: ParsedList, name: str = "") -> Deck:
    if pasted.problems:
        raise invalid(" ".join(f"Line {it.row}: {it.cause}" for it in pasted.problems))
    if not pasted.counts:
        raise invalid("That list has no cards in it.")
    return create(user_id=user_id, name=name or pasted.name[:MAX_NAME_LENGTH], counts=pasted.counts)


def copy(*, user_id: int, key: str) -> Deck:
    original, cards = get_visible(user_id=user_id, key=key), catalogue()
    counts = {card: count for card, count in original.counts.items() if card in cards}
    name = f"{original.name[: MAX_NAME_LENGTH - 7]} (copy)"
    return create(user_id=user_id, name=name, counts=counts)


@transaction.atomic
def change(
    *,
    user_id: int,
    key: str,
    name: str | None = None,
    counts: Counts | None = None,
    shared: bool | None = None,
) -> Deck:
    name = None if name is None else _clean_name(name)
    counts = None if counts is None else _clean_counts(counts)
    deck = _lock_own_deck(user_id, key)
    deck.name = name or deck.name
    deck.counts = deck.counts if counts is None else counts
    deck.is_shared = deck.is_shared if shared is None else shared
    deck.save()
    return deck


@transaction.atomic
def merge(
    *, user_id: int, key: str, name: str, counts: Counts, seen: SeenValues | None
) -> MergeResult:
    """Save what one page of the builder has changed, and keep what was changed elsewhere.

    Where both changed the same thing this page wins, and `news` gives the other value.
    """
    deck, name, counts = _lock_own_deck(user_id, key), _clean_name(name), dict(counts)
    taken: dict[str, object] = {}
    kept, replaced = [], []
    if seen:
        names = set(map(_clean_name, seen.names))
        if names == {name} != {deck.name}:
            name = taken["name"] = deck.name
            kept.append(f"the name “{name}”")
        elif deck.name not in {name, *names}:
            replaced.append(f"Its name there was “{deck.name}”, and is now “{name}”.")
        for card, entry in catalogue().items():
            here, stored = counts.get(card, 0), deck.counts.get(card, 0)
            known = seen.counts.get(card, {0})
            if known == {here} != {stored}:
                counts[card] = taken[f"copies-{card}"] = stored
                kept.append(f"{stored} {entry.name}")
            elif stored not in {here, *known}:
                replaced.append(f"It had {stored} {entry.name} there, and now has {here}.")
    news = [f"Kept from there: {', '.join(kept)}."] * bool(kept) + replaced
    if news:
        news.insert(0, "This deck was also changed in another tab or on another device.")
    deck = change(user_id=user_id, key=key, name=name, counts=counts)
    return MergeResult(deck.counts, taken, " ".join(news))


@transaction.atomic
def delete(*, user_id: int, key: str) -> None:
    _lock_own_deck(user_id, key).delete()


def _lock_own_deck(user_id: int, key: str) -> Deck:
    if deck := Deck.objects.select_for_update().filter(owner=user_id, pk=key).first():
        return deck
    raise not_found("You have no such deck.")


def _clean_name(name: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    if len(name) > MAX_NAME_LENGTH:
        raise invalid(f"A deck's name has at most {MAX_NAME_LENGTH} characters.")
    return name or "My deck"


def _clean_counts(counts: Counts) -> dict[str, int]:
    cards, most = catalogue(), settings.FMSF_CARDS_IN_A_DRAFT
    if unknown := [card[:40] for card in counts if card not in cards]:
        raise invalid(f"These are not cards: {ascii(unknown[:10])[1:-1]}.")
    if any(count < 0 for count in counts.values()) or sum(counts.values()) > most:
        raise invalid(f"Even an unfinished deck holds 0 to {most} cards.")
    return {card: count for card, count in counts.items() if count}
