"""What a seat or a spectator may see. Whatever is not listed here is secret."""

from games.rules.fencing.calls import Announcer
from games.rules.fencing.exchange import preview
from games.rules.fencing.legal_moves import PlayChecker, legal_moves
from games.rules.fencing.moves import SEATS, Discard, Move, Play
from games.rules.fencing.rules_in_force import RulesInForce
from games.rules.fencing.state import (
    DIRECTOR_SIZE,
    Call,
    Fencer,
    Pile,
    State,
    cancellations,
    opponent,
)
from games.rules.fencing.turns import MAX_DISCARDS, MAX_IDLE_TURNS
from games.rules.protocol import Json

RECENT_MOVES = 12


def view_for(state: State, seat: int | None) -> Json:
    announcer, fencers = Announcer(state, seat), state.fencers
    moves = [] if seat is None else legal_moves(state, seat)
    recent = range(len(state.history))[-RECENT_MOVES:]
    view = {
        "phase": state.phase,
        "scores": state.scores,
        "points_to_win": state.touches_to_win,
        "hand": [] if seat is None else list(fencers[seat].hand),
        "moves": [move.record() for move in moves],
        "why_not": _why_not(state, moves) if moves else {},
        "most_discards": MAX_DISCARDS,
        "discard_warning": _discard_warning(state) if moves and not state.pile else "",
        "awaited": list(state.awaited()),
        "turn": state.turn,
        "first": {"seat": state.first, "shown": [list(pair) for pair in state.shown]},
        "hand_sizes": [len(fencer.hand) for fencer in fencers],
        "deck_sizes": [len(fencer.deck) for fencer in fencers],
        "penalties": [fencer.penalties for fencer in fencers],
        "penalty_cards": [_penalty_cards(state, each) for each in SEATS],
        "weapons": [_weapons(fencer) for fencer in fencers],
        "relics": [list(fencer.relics) for fencer in fencers],
        "director": list(state.director),
        "set_aside": len(state.directors) - DIRECTOR_SIZE,
        "idle_turns": state.idle_turns,
        "pile": _pile(state.pile),
        "pass_ends": state.just_passed,
        "if_passed": _if_passed(state, seat) if state.pile else None,
        "call": _last_call(state.call, announcer) if state.call else None,
        "ending": _ending(state, announcer),
        "recent": [{"seq": seq, **_public_move(state.history[seq])} for seq in recent],
    }
    return {**view, "faces": {card: state.faces[card] for card in _visible_cards(view)}}


def memory_for(state: State, seat: int) -> Json:
    history = [{"seq": seq, **_public_move(move)} for seq, move in enumerate(state.history)]
    laid = [move["card"] for move in history if "card" in move]
    return {"history": history, "past_faces": {card: state.faces[card] for card in laid}}


def _visible_cards(view: Json) -> list[str]:
    """List the cards that the view names, so that their faces give away nothing more."""
    call = view["call"] or {"pile": []}
    laid = (*view["pile"], *call["pile"], *view["recent"], *view["weapons"][0], *view["weapons"][1])
    lists = (view["hand"], view["director"], *view["relics"], *view["first"]["shown"])
    return [
        *(card for cards in lists for card in cards),
        *(each["card"] for each in laid if "card" in each),
    ]


def _why_not(state: State, moves: list[Move]) -> dict[str, str]:
    checker = PlayChecker(state, state.to_act)
    playable = {move.card for move in moves if isinstance(move, Play)}
    hand = dict.fromkeys(state.fencers[state.to_act].hand)
    return {card: checker.why_not(state.cards[card]) for card in hand if card not in playable}


def _discard_warning(state: State) -> str:
    warnings = [
        f"{state.cards[source].name}: discard at least {rule.number}, or be penalised."
        for source, rule in RulesInForce(state, state.to_act).every("passivity")
    ]
    if state.idle_turns == MAX_IDLE_TURNS - 1:
        warnings.append("If you discard nothing now, the bout runs to time.")
    return " ".join(warnings)


def _penalty_cards(state: State, seat: int) -> list[str]:
    fencer, ending = state.fencers[seat], state.ending
    cards = ["red"] * fencer.penalties
    if cards and not fencer.first_was_red:
        cards[0] = "yellow"
    if ending and ending.how == "black-card" and seat not in ending.winners:
        cards[-1] = "black"
    return cards


def _weapons(fencer: Fencer) -> list[Json]:
    in_hand = fencer.working[:1]
    return [
        {"card": card, "broken": place in fencer.broken, "in_hand": place in in_hand}
        for place, card in enumerate(fencer.weapons)
    ]


def _pile(pile: Pile) -> list[Json]:
    cancelled_by = cancellations(pile)
    return [
        {
            "seat": laid.seat,
            "card": laid.id,
            "on": laid.on,
            "attack": laid.card.attack,
            "cancels": laid.card.cancels and laid.on is not None,
            "stands": place not in cancelled_by,
            "cancelled_by": cancelled_by.get(place),
        }
        for place, laid in enumerate(pile)
    ]


def _if_passed(state: State, seat: int | None) -> Json:
    ruling = preview(state)
    after, announcer = ruling.state, Announcer(ruling.state, seat)
    return {
        **_call_view(ruling.call(), announcer),
        "scores": after.scores,
        "penalties": [fencer.penalties for fencer in after.fencers],
        "weapons": [len(fencer.working) for fencer in after.fencers],
        "ending": _ending(after, announcer),
    }


def _last_call(call: Call, announcer: Announcer) -> Json:
    return {"seq": call.seq, "pile": _pile(call.pile), **_call_view(call, announcer)}


def _call_view(call: Call, announcer: Announcer) -> Json:
    touches = [0 for _ in SEATS]
    for event in call.events:
        if event.what in ("touch", "extra-touch"):
            touches[event.seat] += 1
        elif event.what == "red":
            touches[opponent(event.seat)] += 1
    return {
        "sentence": announcer.call(call),
        "notes": announcer.notes(call),
        "right_of_way": call.right_of_way,
        "touches": touches,
        "events": [{"what": event.what, "seat": event.seat} for event in call.events],
    }


def _ending(state: State, announcer: Announcer) -> Json | None:
    if not state.ending:
        return None
    how, winners = state.ending
    return {"how": how, "winners": list(winners), "sentence": announcer.ending()}


def _public_move(move: Move) -> Json:
    """Return a past move as both seats saw it."""
    if isinstance(move, Discard):
        return {"seat": move.seat, "do": "discard", "count": len(move.cards)}
    return move.record()
