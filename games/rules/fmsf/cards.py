"""The 54 cards. A card is its id, such as "high/side": a high strike over a side block."""

HAND_SIZE = 5
LINES = ("high", "side", "low", "diagonal")
GRAPPLE = "grapple"
WILD = "wild"

_COPIES_BY_STRIKE = {
    # Blocks: high, side, low, diagonal.
    "high": (3, 3, 2, 2),
    "side": (2, 2, 3, 3),
    "low": (3, 3, 2, 2),
    "diagonal": (2, 2, 3, 3),
}
_HALVES = {f"{strike}/{block}": (strike, block) for strike in LINES for block in LINES}

STRIKES: dict[str, tuple[str, ...]] = {
    **{card: (strike,) for card, (strike, _) in _HALVES.items()},
    WILD: LINES,
}
"""The lines on each card's red half. Presses and Grapples have none."""

BLOCKS: dict[str, tuple[str, ...]] = {
    **{card: (block,) for card, (_, block) in _HALVES.items()},
    WILD: LINES,
}
"""The lines on each card's black half."""

PRESSES = {f"press-{line}": line for line in LINES}

COPIES = {
    **{
        card: _COPIES_BY_STRIKE[strike][LINES.index(block)]
        for card, (strike, block) in _HALVES.items()
    },
    **dict.fromkeys(PRESSES, 2),
    GRAPPLE: 4,
    WILD: 2,
}


def cards_for(seats: int) -> list[str]:
    """List every card at a table, which uses one deck for each two seats, rounded up."""
    decks = (seats + 1) // 2
    return [card for card, copies in COPIES.items() for _ in range(copies * decks)]
