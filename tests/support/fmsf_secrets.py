"""What a seat at a sword fight must not be able to tell, however good its memory."""

from dataclasses import replace

from games.rules.fmsf.cards import COPIES
from games.rules.fmsf.moves import Deal, Discard, Use


def with_other_secrets(state, seat, rng):
    """The same game to this seat's eyes, with every card that it was never shown changed."""
    shown = {seat, *(rival for viewer, rival in state.cast.open_hands if viewer == seat)}

    def others(cards):
        return tuple(rng.choices(list(COPIES), k=len(cards)))

    def by_seat(shares, known):
        return tuple(cards if n in known else others(cards) for n, cards in enumerate(shares))

    def disguised(move):
        if isinstance(move, Deal):
            return replace(move, cards=by_seat(move.cards, {seat}))
        if isinstance(move, Discard | Use) and move.seat != seat:
            return replace(move, cards=others(move.cards))
        return move

    return replace(
        state,
        hands=by_seat(state.hands, shown),
        deck=others(state.deck),
        spent=others(state.spent),
        history=tuple(map(disguised, state.history)),
    )
