"""What holds for every engine, over seeded random games."""

import copy
import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import records
from games.rules.fencing.base_set import BASE_SET
from games.rules.fmsf.cards import COPIES, LINES
from games.rules.fmsf.moves import Use
from games.rules.protocol import Refused
from games.rules.registry import ENGINES
from tests.support.characters import random_cast
from tests.support.fencing_cards import random_kit, random_set
from tests.support.fencing_secrets import with_other_secrets

MAX_MOVES = 2000


class FmsfInsides:
    """What the properties need to know about one game's secrets."""

    game = "fmsf"

    def kits(self, seats, rng):
        return ()

    def dealt(self, setup):
        return Counter(setup["deck"])

    def extras(self, seats, rng):
        """What the table adds to the shuffled set-up."""
        return {}

    def cards(self, state):
        return Counter([*sum(state.hands, ()), *state.deck, *state.fight_stack, *state.spent])

    def vary(self, state, move, rng):
        """A legal move that the listed one stands for."""
        if move["do"] != "discard":
            return move
        return move | {"cards": [card for card in state.hands[move["seat"]] if rng.random() < 0.3]}

    def with_other_secrets(self, state, seat, rng):
        def others(cards):
            return tuple(rng.choices(list(COPIES), k=len(cards)))

        def disguised(move):
            match move.record()["do"]:
                case "deal":
                    return replace(move, cards=tuple(map(others, move.cards)))
                case "discard":
                    return replace(move, cards=others(move.cards))
            return move

        return replace(
            state,
            hands=tuple(hand if n == seat else others(hand) for n, hand in enumerate(state.hands)),
            deck=others(state.deck),
            spent=others(state.spent),
            history=tuple(map(disguised, state.history)),
        )

    def conceivable_moves(self, state, seat):
        hand = state.hands[seat]
        yield from ({"do": "yield"}, {"do": "grapple"}, {"do": "discard", "cards": []})
        for line, target in product(LINES, state.seats):
            aim = {"line": line, "target": target}
            for card in hand:
                yield from ({"do": do, "card": card, **aim} for do in ("strike", "press"))
            for cards in [*combinations(hand, 1), *combinations(hand, 2)]:
                yield {"do": "block", "cards": list(cards), **aim}


class CharacterInsides(FmsfInsides):
    """The advanced game, with random abilities."""

    def extras(self, seats, rng):
        return {"characters": random_cast(seats, rng)}

    def with_other_secrets(self, state, seat, rng):
        other = super().with_other_secrets(state, seat, rng)
        open_to_seat = {shown for viewer, shown in state.cast.open_hands if viewer == seat}
        other.hands = tuple((state if n in open_to_seat else other).hands[n] for n in state.seats)
        other.history = tuple(
            replace(move, cards=("wild",) * len(move.cards)) if isinstance(move, Use) else move
            for move in other.history
        )
        # What others have brought decides which picks are on offer, and nothing else.
        if state.phase != "pick" or seat not in state.awaited():
            offers = tuple(offer if n == seat else () for n, offer in enumerate(state.cast.offers))
            other.cast = state.cast._replace(offers=offers)
        return other

    def conceivable_moves(self, state, seat):
        yield from super().conceivable_moves(state, seat)
        yield {"do": "decline"}
        yield from ({"do": "pick", "character": slug} for slug in state.cast.cards)
        hand, slugs = state.hands[seat], [picked.slug for picked in state.cast.picked]
        choices = [
            *({"cards": list(cards)} for count in range(5) for cards in combinations(hand, count)),
            *({"line": line} for line in LINES),
            *({"take": card} for card in state.fight_stack),
            *(
                {"target": n, "cards": cards}
                for n in state.seats
                for cards in [[], *([c] for c in hand)]
            ),
            *({"target": picked.seat, "victim": picked.slug} for picked in state.cast.picked),
        ]
        for slug in [*state.cast.slugs_by_seat()[seat], *slugs[:1]]:
            yield from ({"do": "use", "character": slug, **choice} for choice in choices)


class FencingInsides:
    """Random legal decks from the base set."""

    game = "fencing"
    with_other_secrets = staticmethod(with_other_secrets)

    def kits(self, seats, rng):
        return [random_kit(rng, BASE_SET) for _ in range(seats)]

    def extras(self, seats, rng):
        return {}

    def dealt(self, setup):
        owned = zip(setup["decks"], setup["weapons"], strict=True)
        cards = [
            (seat, card) for seat, (deck, weapons) in enumerate(owned) for card in deck + weapons
        ]
        return Counter([*cards, *setup["directors"]])

    def cards(self, state):
        cards = [
            (seat, card)
            for seat, f in enumerate(state.fencers)
            for card in (*f.hand, *f.deck, *f.discards, *f.relics, *f.weapons)
        ]
        return Counter([*cards, *((laid.seat, laid.id) for laid in state.pile), *state.directors])

    def vary(self, state, move, rng):
        if move["do"] != "discard":
            return move
        hand = state.fencers[move["seat"]].hand
        return move | {"cards": rng.sample(hand, rng.randint(0, 4))}

    def conceivable_moves(self, state, seat):
        yield from ({"do": "pass"}, {"do": "discard", "cards": []})
        for card in ["lunge", "foil", *state.fencers[seat].hand]:
            yield {"do": "play", "card": card}
            yield from ({"do": "play", "card": card, "on": on} for on in range(len(state.pile) + 1))


class OwnerMadeInsides(FencingInsides):
    """Random legal decks of random cards: whatever the admin would accept."""

    def kits(self, seats, rng):
        cards = random_set(rng)
        return [random_kit(rng, cards) for _ in range(seats)]


INSIDES = {
    "fmsf": FmsfInsides(),
    "fmsf with Characters": CharacterInsides(),
    "fencing": FencingInsides(),
    "fencing with owner-made cards": OwnerMadeInsides(),
}
every_game = pytest.mark.parametrize("game", list(dict.fromkeys([*ENGINES, *INSIDES])))
seeds = st.integers(0, 2**32)


class Playout:
    def __init__(self, game, seed):
        self.insides, self.rng = INSIDES[game], Random(seed)
        self.engine = ENGINES[self.insides.game]
        self.seats = range(self.rng.choice(self.engine.seat_counts))
        self.setup = self.engine.shuffle(
            seats=len(self.seats),
            first=self.rng.choice(self.seats),
            sudden_death=self.rng.random() < 0.1,
            rng=self.rng,
            kits=self.insides.kits(len(self.seats), self.rng),
        ) | self.insides.extras(len(self.seats), self.rng)
        self.states, self.moves = [self.engine.start(self.setup)], []
        while not self.engine.result(self.states[-1]) and len(self.moves) < MAX_MOVES:
            self.moves.append(self._choose(self.states[-1]))
            move = self.engine.read_move(self.moves[-1])
            self.states.append(self.engine.apply(self.states[-1], move))

    def _choose(self, state):
        if chance := self.engine.chance_move(state, self.rng):
            return chance.record()
        awaited = self.engine.awaited(state)
        seat = self.rng.choice(self.seats if self.rng.random() < 0.2 else awaited)
        options = self.engine.legal_moves(state, seat) or self.engine.legal_moves(state, awaited[0])
        return self.insides.vary(state, self.rng.choice(options).record(), self.rng)


@pytest.mark.slow
@every_game
@given(seed=seeds)
def test_cards_are_conserved(game, seed):
    playout = Playout(game, seed)
    for state in playout.states:
        assert playout.insides.cards(state) == playout.insides.dealt(playout.setup)


@pytest.mark.slow
@every_game
@given(seed=seeds)
def test_games_end_and_then_nobody_can_move(game, seed):
    playout = Playout(game, seed)
    engine, last = playout.engine, playout.states[-1]
    result = engine.result(last)
    if result.ended == "forfeit":
        assert len(result.winners) == 1
    else:
        assert {result.scores[seat] for seat in result.winners} == {max(result.scores)}
    assert not engine.awaited(last)
    assert not any(engine.legal_moves(last, seat) for seat in playout.seats)


@every_game
@settings(max_examples=30)
@given(seed=seeds)
def test_a_view_does_not_change_when_only_secrets_do(game, seed):
    playout = Playout(game, seed)
    for state in playout.states:
        seat = playout.rng.choice([None, *playout.seats])
        other = playout.insides.with_other_secrets(state, seat, playout.rng)
        assert playout.engine.view_for(other, seat) == playout.engine.view_for(state, seat)


@pytest.mark.slow
@every_game
@settings(max_examples=30)
@given(seed=seeds)
def test_every_view_is_plain_json_as_the_socket_needs(game, seed):
    playout = Playout(game, seed)
    for state in playout.states:
        for seat in (None, 0, 1):
            view = playout.engine.view_for(state, seat)
            assert orjson.loads(orjson.dumps(view)) == json.loads(json.dumps(view))


@every_game
@settings(max_examples=30)
@given(seed=seeds)
def test_records_replay(game, seed):
    playout = Playout(game, seed)
    record = json.loads(
        json.dumps(records.write(playout.engine.name, playout.setup, playout.moves))
    )
    assert records.replay(record) == {"ok": True, **playout.engine.reveal(playout.states[-1])}


@pytest.mark.slow
@every_game
@settings(max_examples=30)
@given(seed=seeds)
def test_exactly_the_listed_moves_are_accepted_and_none_alters_the_old_state(game, seed):
    playout = Playout(game, seed)
    engine = playout.engine
    for state in playout.rng.sample(playout.states, min(3, len(playout.states))):
        untouched = copy.deepcopy(state)
        for seat in playout.seats:
            accepted = set()
            for data in playout.insides.conceivable_moves(state, seat):
                with suppress(Refused):
                    engine.apply(state, move := engine.read_move({"seat": seat, **data}))
                    accepted.add(repr(move))
            assert sorted(accepted) == sorted(map(repr, engine.legal_moves(state, seat)))
        assert state == untouched


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@pytest.mark.slow
@every_game
@given(seed=seeds, junk=json_values)
def test_a_move_with_junk_in_any_field_is_refused_or_is_a_move(game, seed, junk):
    playout = Playout(game, seed)
    index = playout.rng.randrange(len(playout.moves))
    for field in playout.moves[index]:
        moves = [*playout.moves[:index], playout.moves[index] | {field: junk}]
        outcome = records.replay(records.write(playout.engine.name, playout.setup, moves))
        assert outcome["ok"] or outcome["move"] == index
