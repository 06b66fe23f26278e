"""Five Minute Sword Fight behind the engine protocol."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from games.rules import rock_paper_scissors
from games.rules.fmsf import basic_game, moves, view
from games.rules.fmsf.cards import COPIES, HAND_SIZE, PRESSES, cards_for
from games.rules.fmsf.characters import abilities, advanced_game, picks
from games.rules.fmsf.characters.setup import publish, read_cast
from games.rules.fmsf.moves import SEAT_COUNTS, Deal, Move, Press, Throws
from games.rules.fmsf.state import POINTS_TO_WIN, State
from games.rules.json_fields import card_list, int_field
from games.rules.protocol import Json, Malformed, Result


class FiveMinuteSwordFight:
    name = "fmsf"
    title = "Five Minute Sword Fight"
    seat_counts = SEAT_COUNTS
    has_characters = True
    has_kits = False
    has_interruptions = True
    decides_first = False

    read_move = staticmethod(moves.read_move)
    publish = staticmethod(publish)
    legal_moves = staticmethod(advanced_game.legal_moves)
    awaited = staticmethod(State.awaited)
    view_for = staticmethod(view.view_for)
    memory_for = staticmethod(view.memory_for)

    def shuffle(
        self, *, seats: int, first: int, sudden_death: bool, rng: Random, kits: Sequence[Json] = ()
    ) -> Json:
        deck = cards_for(seats)
        rng.shuffle(deck)
        return {"seats": seats, "first": first, "deck": deck, **({"to": 1} if sudden_death else {})}

    def start(self, setup: Json) -> State:
        seats = int_field(setup, "seats", SEAT_COUNTS)
        deck = card_list(setup.get("deck"), "deck", COPIES)
        whole = cards_for(seats)
        if sorted(deck) != sorted(whole):
            raise Malformed(f'"deck" has to hold exactly the {len(whole)} cards for {seats} seats.')
        state = basic_game.start(
            deck=deck,
            seats=seats,
            first=int_field(setup, "first", range(seats)),
            points_to_win=(
                int_field(setup, "to", range(1, 100)) if "to" in setup else POINTS_TO_WIN
            ),
        )
        if "characters" in setup:
            picks.begin(state, read_cast(setup["characters"], seats))
        return state

    def apply(self, state: State, move: Move) -> State:
        return basic_game.apply(
            state, move, advanced_game.make_move if state.cast.each else basic_game.make_move
        )

    def chance_move(self, state: State, rng: Random) -> Move | None:
        if state.phase == "throws":
            return Throws(rock_paper_scissors.play(abilities.next_claims(state), rng).rounds)
        if state.phase != "deal":
            return None
        cards = basic_game.cards_to_deal(state)
        pile = iter(rng.sample(cards, len(cards)))
        return Deal(tuple(tuple(islice(pile, HAND_SIZE - len(hand))) for hand in state.hands))

    def invites_interruption(self, state: State) -> bool:
        return state.phase in ("lead", "answer") and not state.cast.to_pick

    def interrupts(self, move: Move) -> bool:
        return isinstance(move, Press)

    def may_arm(self, state: State, move: Move) -> bool:
        if not (isinstance(move, Press) and move.card in PRESSES):
            return False
        is_aimed = move.target != move.seat and move.target in state.seats
        return is_aimed and move.card in state.hands[move.seat]

    def simultaneous_moves(self, state: State) -> int:
        if state.phase != "discard":
            return 0
        return len(state.hands) - 1 - len(state.to_discard)

    def result(self, state: State) -> Result | None:
        return Result(state.winners(), state.scores, state.ended) if state.ended else None

    def reveal(self, state: State) -> Json:
        return {
            "phase": state.phase,
            "scores": list(state.scores),
            "hands": [sorted(hand) for hand in state.hands],
            "deck": len(state.deck),
            "winners": list(state.winners()),
            "ended": state.ended,
            **({"characters": state.cast.slugs_by_seat()} if state.cast.offers else {}),
        }
