"""A card is data, made from a small vocabulary. Its wording is generated from that data."""

from games.rules.fencing.cards.card import Card, Effect, Rule
from games.rules.fencing.cards.reading import read_card
from games.rules.fencing.cards.vocabulary import PLAY_TYPES, TYPES
from games.rules.fencing.cards.words import face

__all__ = ["PLAY_TYPES", "TYPES", "Card", "Effect", "Rule", "face", "read_card"]
