"""Putting Characters into play: rules 1 to 5 of the advanced game."""

from collections.abc import Collection, Iterable, Sequence

from games.rules.fmsf.characters.cast import KINDS, Cast, PickedCharacter
from games.rules.fmsf.moves import Decline, Move, Pick
from games.rules.fmsf.state import State
from games.rules.protocol import Illegal


def entitlement(cast: Cast) -> int:
    """Return how many Characters every seat can have: two, one or none (rule 5)."""
    for each in (2, 1):
        candidates = _candidates_per_pick(cast._replace(each=each), range(len(cast.offers)))
        if len(max_matching(candidates)) == len(candidates):
            return each
    return 0


def begin(state: State, cast: Cast) -> None:
    state.cast = cast._replace(to_pick=tuple(state.clockwise_from(state.leader)) * cast.each)
    if cast.each:
        state.phase = "pick"


def available(cast: Cast, seat: int) -> list[str]:
    """List the seat's Characters that are not on the table, and are of a kind that it lacks."""
    taken = {picked.slug for picked in cast.picked}
    kinds = _kinds_lacking(cast, seat)
    return [
        slug for slug in cast.offers[seat] if slug not in taken and cast.cards[slug].kind in kinds
    ]


def legal_picks(cast: Cast, seat: int) -> list[Move]:
    if seat != cast.to_pick[0]:
        return []
    needed = _needed_by_others(cast, seat)
    picks = [Pick(seat, slug) for slug in available(cast, seat) if slug not in needed]
    return [*picks, Decline(seat)]


def pick(state: State, move: Pick | Decline) -> None:
    cast = state.cast
    if state.phase != "pick":
        raise Illegal("It is not the time to pick a Character.")
    if move.seat != cast.to_pick[0]:
        raise Illegal("It is not your pick.")
    if isinstance(move, Pick):
        _check_pick(cast, move)
        picked = PickedCharacter(move.seat, move.character, cast.cards[move.character].ability)
        state.cast = cast._replace(to_pick=cast.to_pick[1:], picked=(*cast.picked, picked))
    else:
        state.cast = cast._replace(to_pick=tuple(s for s in cast.to_pick if s != move.seat))


def _check_pick(cast: Cast, move: Pick) -> None:
    if any(picked.slug == move.character for picked in cast.picked):
        raise Illegal("That Character is already on the table.")
    if move.character not in cast.offers[move.seat]:
        raise Illegal("You have not brought that Character.")
    if (kind := cast.cards[move.character].kind) not in _kinds_lacking(cast, move.seat):
        raise Illegal(f"You already have a {kind.title()}.")
    if move.character in _needed_by_others(cast, move.seat):
        raise Illegal("That would leave another player without a Character to pick.")


def _needed_by_others(cast: Cast, seat: int) -> set[str]:
    """Return the Characters without which the other seats could not make as many picks.

    The picker's own second pick is of the other kind, so the first cannot spoil it.
    """
    candidates = _candidates_per_pick(cast, sorted(set(cast.to_pick) - {seat}))
    given = max_matching(candidates)
    return {
        slug
        for slug in given
        if len(max_matching([[other for other in slugs if other != slug] for slugs in candidates]))
        < len(given)
    }


def _candidates_per_pick(cast: Cast, seats: Iterable[int]) -> list[list[str]]:
    """For each pick that these seats have left, list the Characters that could fill it."""
    if cast.each == 1:
        return [available(cast, seat) for seat in seats]
    return [
        [slug for slug in available(cast, seat) if cast.cards[slug].kind == kind]
        for seat in seats
        for kind in _kinds_lacking(cast, seat)
    ]


def _kinds_lacking(cast: Cast, seat: int) -> list[str]:
    held = {cast.cards[picked.slug].kind for picked in cast.picked if picked.seat == seat}
    return [kind for kind in KINDS if kind not in held]


def max_matching(candidates: Sequence[Collection[str]]) -> dict[str, int]:
    """Give a different Character to as many picks as possible. Map each to its pick's index."""
    given: dict[str, int] = {}

    def assign(index: int, tried: set[str]) -> bool:
        for slug in candidates[index]:
            if slug not in tried:
                tried.add(slug)
                # Whoever has it already may make do with something else.
                if slug not in given or assign(given[slug], tried):
                    given[slug] = index
                    return True
        return False

    for index in range(len(candidates)):
        assign(index, set())
    return given
