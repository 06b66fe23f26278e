"""Characters for tests, and a game that is played by naming moves."""

from games.rules.registry import ENGINES
from tests.support import stacked_decks
from tests.support.abilities import accepted

engine = ENGINES["fmsf"]


def face(slug, ability=None):
    """A slug that begins with "s" is a Support."""
    kind = "support" if slug.startswith("s") else "fighter"
    return {"name": slug.title(), "kind": kind, "ability": ability or {}}


def cast(*offers, **abilities):
    """Each offer is a seat's slugs, with spaces between them."""
    offers = [offer.split() for offer in offers]
    cards = {slug: face(slug, abilities.get(slug)) for offer in offers for slug in offer}
    return {"cards": cards, "offers": offers}


def random_cast(seats, rng):
    """Few effects to a table, so that claims often clash. Small binders, so that picks do."""
    effects = rng.sample(
        sorted({ability["effect"] for ability in accepted()}), rng.choice([1, 3, 6])
    )
    by_effect = [[a for a in accepted() if a["effect"] == effect] for effect in effects]
    # Most combinations are narrowed to a line or a score, and would seldom fire.
    broad = [[a for a in group if "line" not in a and "losing" not in a] for group in by_effect]
    slugs = [f"{kind}{number}" for kind in "fs" for number in range(seats + 2)]
    abilities = {slug: rng.choice(rng.choice(by_effect + 2 * broad + [[{}]])) for slug in slugs}
    share = rng.choice([0.25, 0.6, 1])
    offers = [" ".join(slug for slug in slugs if rng.random() < share) for _ in range(seats)]
    return cast(*offers, **abilities)


class Game:
    def __init__(self, hands, characters, **more):
        self.setup = stacked_decks.setup(*hands, characters=characters, **more)
        self.state, self.log = engine.start(self.setup), []

    def do(self, seat, do, **details):
        self.log.append({"do": do, **details} | ({} if seat is None else {"seat": seat}))
        self.state = engine.apply(self.state, engine.read_move(self.log[-1]))
        return self

    def strike(self, seat, card, target):
        return self.do(seat, "strike", card=card, line=card.split("/")[0], target=target)

    def block(self, seat, card, target):
        return self.do(seat, "block", cards=[card], line=card.split("/")[0], target=target)

    def pick_on(self):
        """Every pick that is due, each the first on offer."""
        while self.state.phase == "pick":
            self.do(**self.view(self.state.awaited()[0])["moves"][0])
        return self

    def keep_cards(self):
        for seat in self.state.awaited():
            self.do(seat, "discard", cards=[])
        return self

    def chance(self, rng):
        return self.do(None, **engine.chance_move(self.state, rng).record())

    def view(self, seat=None):
        return engine.view_for(self.state, seat)

    def options(self, seat, do):
        return [move for move in self.view(seat)["moves"] if move["do"] == do]

    def hand(self, seat):
        return sorted(self.state.hands[seat])

    @property
    def fired(self):
        return [fired.character for fired in self.state.cast.fired]
