"""Counting what a user owns, to tell them what they would keep or lose."""

import operator
from typing import NamedTuple

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from binder.models.collections import Copy, Wish
from games.fencing.models import Deck
from games.models import Match, Seat


class Belongings(NamedTuple):
    matches: int
    cards: int
    decks: int
    wishes: int

    def without(self, some: "Belongings") -> "Belongings":
        return Belongings(*map(operator.sub, self, some))

    def __bool__(self) -> bool:
        return any(self)

    def __str__(self) -> str:
        """Return a phrase such as "2 matches and 1 card"."""
        things = [
            (self.matches, "match,matches"),
            (self.cards, "card,cards"),
            (self.decks, "deck,decks"),
            (self.wishes, "wish,wishes"),
        ]
        counted = [f"{count} {pluralize(count, words)}" for count, words in things if count]
        return str(get_text_list(list(counted), "and"))


def belongings_of(user_id: int) -> Belongings:
    begun = [Match.Status.PLAYING, Match.Status.OVER]
    return Belongings(
        matches=Seat.objects.filter(user_id=user_id, match__status__in=begun).count(),
        cards=Copy.objects.filter(owner_id=user_id).count(),
        decks=Deck.objects.filter(owner_id=user_id).count(),
        wishes=Wish.objects.filter(user_id=user_id).count(),
    )
