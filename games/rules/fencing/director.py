"""The Director's rulings: touches, penalties and broken weapons, each recorded as an event."""

from collections.abc import Container

from games.rules.fencing.moves import SEATS
from games.rules.fencing.rules_in_force import RulesInForce
from games.rules.fencing.state import Call, Ending, Event, State, opponent


class Ruling:
    """One ruling. It changes the given state, under the rules in force when it began."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.rules = [RulesInForce(state, seat) for seat in SEATS]
        self.events: list[Event] = []
        self.penalised: set[int] = set()
        self.right_of_way: int | None = None
        self.scorer: int | None = None
        """The seat whose attack scored."""
        self.next_turn = opponent(state.turn)
        self.extra_cards = [0 for _ in SEATS]

    def note(self, what: str, seat: int, card: str, about: str = "") -> None:
        self.events.append(Event(what, seat, card, about))

    def call(self) -> Call:
        seq = len(self.state.history) - 1
        return Call(seq, self.state.pile, self.right_of_way, tuple(self.events))

    def give_touch(self, seat: int) -> None:
        fencer = self.state.fencers[seat]
        fencer.score += 1
        if fencer.score == self.state.touches_to_win:
            self.state.ending = Ending("touches", (seat,))

    def penalise(self, seat: int, card: str) -> None:
        """Give a yellow card for a first penalty. Each later one is red, and costs a touch."""
        fencer, rules = self.state.fencers[seat], self.rules[seat]
        if fencer.penalties == 2 and (director := rules.source("third-black")):
            self.show_black_card(seat, director)
        elif relic := self.use_up("spare-penalty", seat):
            self.note("excused", seat, relic, about=card)
        else:
            if not fencer.penalties:
                fencer.first_was_red = bool(rules.source("straight-red"))
            is_red = fencer.penalties > 0 or fencer.first_was_red
            fencer.penalties += 1
            self.penalised.add(seat)
            self.note("red" if is_red else "yellow", seat, card)
            if is_red:
                self.give_touch(opponent(seat))

    def show_black_card(self, seat: int, card: str) -> None:
        self.state.fencers[seat].penalties += 1
        self.note("black", seat, card)
        self.state.ending = Ending("black-card", (opponent(seat),))

    def break_weapon(self, seat: int, card: str) -> None:
        fencer = self.state.fencers[seat]
        if relic := self.use_up("spare-weapon", seat):
            self.note("weapon-saved", seat, relic)
            return
        place = fencer.working[0]
        fencer.broken |= {place}
        self.note("break", seat, card, about=fencer.weapons[place])
        if not fencer.working:
            self.state.ending = Ending("weapons", (opponent(seat),))

    def use_up(self, name: str, seat: int, kinds: Container[str] = ()) -> str:
        """Discard the seat's oldest Relic with this rule. Return its id, or "" if there is none."""
        fencer = self.state.fencers[seat]
        for relic, rule in self.rules[seat].every(name):
            if relic in fencer.relics and (not rule.kind or rule.kind in kinds):
                fencer.discard_relic(relic)
                return relic
        return ""
