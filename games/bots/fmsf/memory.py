"""Card counting: what a seat can work out from the moves that it has seen."""

from collections import Counter, defaultdict
from typing import NamedTuple

from games.rules.card_tuples import Cards
from games.rules.fmsf.cards import BLOCKS, GRAPPLE, HAND_SIZE, LINES, PRESSES, WILD, cards_for
from games.rules.protocol import Json

_SPECIALS = frozenset({WILD, GRAPPLE, *PRESSES})
PLAIN_BLOCKS = {line: frozenset(c for c in BLOCKS if BLOCKS[c] == (line,)) for line in LINES}


class HiddenCard(NamedTuple):
    """What is known about one card in a rival's hand."""

    one_of: Cards = ()
    """The cards that it could be. Empty if it came off the deck."""
    unlikely: frozenset[str] = frozenset()
    """Cards that the rival would have played by now."""

    def chance_of(self, card: str) -> float:
        """Estimate roughly, to tell which of a hand's cards was the one just played."""
        if self.one_of:
            return self.one_of.count(card) / len(self.one_of)
        return 0.001 if card in self.unlikely else 0.02 + len(self.unlikely) / 1000


class Memory:
    """Tracks the rivals' hands. Given a browser's view, it knows only the last few moves."""

    def __init__(self, view: Json) -> None:
        self.me: int = view["moves"][0]["seat"]
        seats = range(len(view["scores"]))
        self.hands = {seat: [HiddenCard()] * HAND_SIZE for seat in seats if seat != self.me}
        self._gone: list[str] = []
        self._stack: list[str] = []
        self._line = ""
        """The line of the live strike, if one block would stop it."""

        fired = defaultdict(list)
        for ability in view.get("fired", ()):
            fired[ability["seq"]].append(ability)
        for move in view.get("history") or view["recent"]:
            self._watch(move)
            for ability in fired[move["seq"]]:
                self._watch_ability(ability, move)
        self._correct_from(view)
        seen = Counter([*self._gone, *view["fight_stack"], *view["hand"]])
        self.unseen = Counter(cards_for(len(seats))) - seen
        """The cards in the deck, in a rival's hand, or discarded face down."""

    def _watch(self, move: Json) -> None:
        match move["do"]:
            case "strike":
                self._play(move["seat"], [move["card"]], move["line"])
            case "block":
                if WILD in move["cards"]:
                    self._mark_unlikely(move["seat"])
                self._play(move["seat"], move["cards"], move["line"])
            case "press":
                self._mark_unlikely(move["seat"])
                self._play(move["seat"], [move["card"]], "")
            case "grapple":
                self._mark_unlikely(move["seat"])
                self._take(move["seat"], GRAPPLE)
                self._gone.append(GRAPPLE)
            case "yield":
                self._mark_unlikely(move["seat"], _SPECIALS if self._line else _SPECIALS - {WILD})
                self._end_fight()
            case "discard":
                self._discard(move)
            case "deal":
                self._deal(move.get("cards", []))

    def _watch_ability(self, ability: Json, move: Json) -> None:
        seat, detail = ability["seat"], ability["detail"]
        match ability["effect"]:
            case "heavy" | "deflect":
                self._line = ""
            case "bend":
                self._line = self._line and detail
            case "truce":
                self._end_fight()
            case "wrestle":
                self._gone += move.get("cards", [])
                self.hands.get(seat, [])[:1] = []
            case "draw":
                self._gone += self._stack[:detail]
                del self._stack[:detail]
                self.hands.get(seat, []).extend([HiddenCard()] * detail)
            case "salvage" if detail in self._stack:
                self._stack.remove(detail)
                self.hands.get(seat, []).append(HiddenCard((detail,)))
            case "swap" | "fetch" | "steal":
                for changed in {seat, ability["target"]} & set(self.hands):
                    self.hands[changed] = [HiddenCard()] * len(self.hands[changed])

    def _play(self, seat: int, cards: list[str], line: str) -> None:
        if not self._stack:
            self._fill(HiddenCard())
        for card in cards:
            self._take(seat, card)
        self._stack += cards
        self._line = line

    def _take(self, seat: int, card: str) -> None:
        if hand := self.hands.get(seat):
            hand.remove(max(hand, key=lambda held: held.chance_of(card)))

    def _mark_unlikely(self, seat: int, cards: frozenset[str] = frozenset()) -> None:
        """Note that the seat made no plain block, and so probably holds none."""
        if seat in self.hands:
            cards |= PLAIN_BLOCKS.get(self._line, frozenset())
            self.hands[seat] = [
                HiddenCard(held.one_of, held.unlikely | cards) for held in self.hands[seat]
            ]

    def _end_fight(self) -> None:
        self._gone += self._stack
        self._stack, self._line = [], ""

    def _discard(self, move: Json) -> None:
        self._gone += move.get("cards", [])
        if hand := self.hands.get(move["seat"]):
            hand.sort(key=lambda held: sum(map(held.chance_of, sorted(_SPECIALS))))
            del hand[: move["count"]]

    def _deal(self, mine: list[str]) -> None:
        """Give the rivals the cards of the Fight Stack that this seat was not dealt."""
        theirs = tuple((Counter(self._stack) - Counter(mine)).elements())
        short = [hand for hand in self.hands.values() if len(hand) < HAND_SIZE]
        if len(short) == 1:
            short[0] += [HiddenCard((card,)) for card in theirs[: HAND_SIZE - len(short[0])]]
            self._fill(HiddenCard())
        else:
            self._fill(HiddenCard(theirs))
        self._stack, self._line = [], ""

    def _fill(self, held: HiddenCard) -> None:
        for hand in self.hands.values():
            hand += [held] * (HAND_SIZE - len(hand))

    def _correct_from(self, view: Json) -> None:
        """Correct what is remembered by what the view shows now."""
        self._fill(HiddenCard())
        for seat, hand in self.hands.items():
            del hand[view["hand_sizes"][seat] :]
        for seat, cards in open_hands(view).items():
            self.hands[seat] = [HiddenCard((card,)) for card in cards]


def open_hands(view: Json) -> dict[int, list[str]]:
    """Return the hands that a Character has shown to this seat."""
    shown = view["cast"]["open_hands"] if "cast" in view else []
    return {each["seat"]: each["hand"] for each in shown}
