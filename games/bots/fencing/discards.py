"""The discard turns that are worth considering."""

from games.bots.fencing.evaluation import RELIC, Judge
from games.rules.fencing import turns
from games.rules.fencing.moves import Discard
from games.rules.fencing.state import Cards, without
from games.rules.protocol import Json


def discards(judge: Judge) -> list[tuple[float, Json]]:
    """One discard of each size, each adding the card that is missed least."""
    hand = judge.state.fencers[judge.me].hand
    gone: Cards = ()
    options = [_discard(judge, gone)]
    while hand and len(gone) < turns.MAX_DISCARDS:
        worst = max((judge.hand(without(hand, card)), card) for card in set(hand))[1]
        hand, gone = without(hand, worst), (*gone, worst)
        options.append(_discard(judge, gone))
    return options


def _discard(judge: Judge, cards: Cards) -> tuple[float, Json]:
    move = Discard(judge.me, cards)
    ruling = turns.discard(judge.state.copy(), move)
    # Doing nothing is allowed, but four such turns end the bout, and it is no fun to play against.
    return judge.position(ruling) - RELIC * (not cards), move.record()
