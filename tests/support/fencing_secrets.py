"""What a seat at a fencing table must not be able to tell."""

from dataclasses import replace

from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.cards.vocabulary import PLAY_TYPES
from games.rules.fencing.moves import Discard


def with_other_secrets(state, seat, rng):
    """The same position to this seat's eyes, with every hidden card changed."""
    play_cards = [name for name, card in state.cards.items() if card.type in PLAY_TYPES]
    directors = [name for name, data in BASE_SET.items() if data["type"] == "director"]

    def others(cards, among=play_cards):
        return tuple(rng.choices(among, k=len(cards)))

    def disguised(move):
        return replace(move, cards=others(move.cards)) if isinstance(move, Discard) else move

    return replace(
        state,
        fencers=tuple(
            replace(
                fencer,
                hand=fencer.hand if n == seat else others(fencer.hand),
                deck=others(fencer.deck),
                discards=others(fencer.discards),
            )
            for n, fencer in enumerate(state.fencers)
        ),
        directors=state.director + others(state.directors[3:], directors),
        history=tuple(map(disguised, state.history)),
    )
