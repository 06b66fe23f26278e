"""The fencing game behind the engine protocol."""

from collections.abc import Sequence
from random import Random

from games.rules.fencing import moves, setup, turns, view
from games.rules.fencing.legal_moves import legal_moves
from games.rules.fencing.moves import SEATS, Move
from games.rules.fencing.starter_decks import STARTER_DECKS
from games.rules.fencing.state import State
from games.rules.protocol import Json, Result


class Fencing:
    name = "fencing"
    title = "Fencing"
    seat_counts = range(2, 3)
    has_characters = False
    has_kits = True
    has_interruptions = False
    decides_first = True

    start = staticmethod(setup.start)
    read_move = staticmethod(moves.read_move)
    legal_moves = staticmethod(legal_moves)
    apply = staticmethod(turns.apply)
    awaited = staticmethod(State.awaited)
    view_for = staticmethod(view.view_for)
    memory_for = staticmethod(view.memory_for)

    def shuffle(
        self, *, seats: int, first: int, sudden_death: bool, rng: Random, kits: Sequence[Json] = ()
    ) -> Json:
        kits = kits or [rng.choice(list(STARTER_DECKS.values())).kit() for _ in SEATS]
        return {**setup.shuffle(kits, rng), **({"to": 1} if sudden_death else {})}

    def publish(self, setup: Json, moves: list[Json]) -> Json:
        return setup

    def chance_move(self, state: State, rng: Random) -> Move | None:
        return None

    def invites_interruption(self, state: State) -> bool:
        return False

    def interrupts(self, move: Move) -> bool:
        return False

    def may_arm(self, state: State, move: Move) -> bool:
        return False

    def simultaneous_moves(self, state: State) -> int:
        return 0

    def result(self, state: State) -> Result | None:
        if not state.ending:
            return None
        return Result(state.ending.winners, tuple(state.scores), state.ending.ended)

    def reveal(self, state: State) -> Json:
        return {
            "phase": state.phase,
            "scores": state.scores,
            "penalties": [fencer.penalties for fencer in state.fencers],
            "weapons": [len(fencer.working) for fencer in state.fencers],
            "director": list(state.director),
            "hands": [sorted(fencer.hand) for fencer in state.fencers],
            "decks": [len(fencer.deck) for fencer in state.fencers],
            "winners": list(state.ending.winners) if state.ending else [],
            "ended": state.ending.ended if state.ending else None,
        }
