"""What may be seen of the Characters. Nobody sees what another seat has brought and not picked."""

from games.rules.fmsf.characters.cast import PickedCharacter
from games.rules.fmsf.characters.picks import available
from games.rules.fmsf.state import State
from games.rules.protocol import Json


def cast_view(state: State, seat: int | None, *, since: int) -> Json:
    cast = state.cast
    choices = available(cast, seat) if seat is not None and seat in cast.to_pick else []
    visible = [*(picked.slug for picked in cast.picked), *choices]
    return {
        "each": cast.each,
        "cards": {slug: cast.cards[slug].face for slug in visible},
        "choices": choices,
        "to_pick": list(cast.to_pick),
        "picked": [_picked_view(picked) for picked in cast.picked],
        "pinned": cast.pinned,
        "open_hands": [
            {"seat": shown, "hand": sorted(state.hands[shown])}
            for viewer, shown in cast.open_hands
            if viewer == seat
        ],
        "fired": [fired._asdict() for fired in cast.fired if fired.seq >= since],
    }


def _picked_view(picked: PickedCharacter) -> Json:
    return {
        "seat": picked.seat,
        "character": picked.slug,
        "uses_left": picked.uses_left(),
        "discarded": picked.discarded,
    }
