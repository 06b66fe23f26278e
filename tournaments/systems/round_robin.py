"""Round robin: everyone meets everyone once, in the whole field or in each pool."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from tournaments.systems.min_cost_matching import Pair, cheapest_matching
from tournaments.systems.pairings import Draw, Pairing
from tournaments.systems.record import Record, System
from tournaments.systems.rematch_search import Field, RematchSearch
from tournaments.systems.results import Id


def schedule(entrants: Sequence[Id]) -> list[list[tuple[Id, Id]]]:
    """List every round. With five or more entrants, nobody has two bouts in a row."""
    return [
        [(entrants[one], entrants[other]) for one, other in bouts]
        for bouts in _schedule(len(entrants))
    ]


def pair(record: Record[Id]) -> Draw[Id]:
    """Pair the next round of each pool, in fencing order. An entrant who rests has no table."""
    pairings = []
    for number, group in enumerate(record.groups, start=1):
        if record.system is System.POOL:
            title, where = f"Pool {number}", f" in pool {number}"
        else:
            title, where = "Round robin", ""
        for one, other in _next_bouts(record, group):
            seats = group[one], group[other]
            why = f"{record.listed(seats)} have not met yet, and everyone{where} meets once."
            pairings.append(Pairing(seats, title, why))
    return Draw(tuple(pairings))


def is_over(record: Record[Id]) -> bool:
    return not any(_unplayed(record, group, _finished(record, group)) for group in record.groups)


def _next_bouts(record: Record[Id], group: Sequence[Id]) -> list[Pair]:
    finished, playing = _finished(record, group), _as_pairs(group, record.playing)
    busy = {one for bout in playing for one in bout}
    unfinished = _unplayed(record, group, finished)
    owed = unfinished - set(playing)
    to_come = [bouts for bouts in _schedule(len(group)) if unfinished.intersection(bouts)]
    if not owed:
        return []
    begun = {*finished, *playing}
    if all(begun.isdisjoint(bouts) for bouts in to_come[1:]) and _on_schedule(finished, len(group)):
        return [bout for bout in to_come[0] if bout in owed]
    last = set(finished[-1]) if finished else set()
    return sorted(_off_schedule_round(owed, busy), key=lambda bout: not last.isdisjoint(bout))


def _on_schedule(finished: list[Pair], people: int) -> bool:
    """Say whether these bouts were played round by round, as scheduled."""
    rounds = {bout: number for number, bouts in enumerate(_schedule(people)) for bout in bouts}
    numbers = [rounds[bout] for bout in finished]
    return numbers == sorted(numbers)


def _off_schedule_round(owed: set[Pair], busy: set[int]) -> list[Pair]:
    """After a late entry or a manual change, pair a round that leaves the fewest to follow."""
    people = sorted({one for bout in owed for one in bout})
    left = {one: sum(one in bout for bout in owed) for one in people}
    most = max(left.values())
    places = {one: place for place, one in enumerate(people)}
    bouts = [(places[one], places[other]) for one, other in owed]
    if len(people) % 2:  # Meeting one more, who is not there, is a rest.
        bouts += [(places[one], len(people)) for one in people if left[one] < most]
    field = Field.of(len(people) + len(people) % 2, bouts)
    behind = [place for place, unmet in enumerate(field.unmet) if unmet.bit_count() == most]
    if busy.isdisjoint(people[place] for place in behind if place < len(people)):
        found = RematchSearch().find_pairing(field, behind, most - 1) or []
        if real := [(people[one], people[other]) for one, other in found if other < len(people)]:
            return sorted(real)
    free = sorted(bout for bout in owed if busy.isdisjoint(bout))
    return cheapest_matching({bout: -(left[bout[0]] ** 2) - left[bout[1]] ** 2 for bout in free})


def _finished(record: Record[Id], group: Sequence[Id]) -> list[Pair]:
    return _as_pairs(group, [table.seats for tables in record.rounds for table in tables])


def _as_pairs(group: Sequence[Id], tables: Sequence[tuple[Id, ...]]) -> list[Pair]:
    places = {entrant: place for place, entrant in enumerate(group)}
    bouts = ([places[seat] for seat in seats] for seats in tables if seats[0] in places)
    return [(min(bout), max(bout)) for bout in bouts if len(bout) == 2]


def _unplayed(record: Record[Id], group: Sequence[Id], finished: list[Pair]) -> set[Pair]:
    gone = record.gone
    here = [place for place, entrant in enumerate(group) if entrant not in gone]
    return set(combinations(here, 2)).difference(finished)


@lru_cache(maxsize=16)
def _schedule(people: int) -> list[list[Pair]]:
    """Schedule by the circle method, ordered so that entrants get a rest between bouts."""
    circle = people - 1 + people % 2
    left = []
    for turn in range(circle):
        across = [((turn + n) % circle, (turn - n) % circle) for n in range(1, circle // 2 + 1)]
        if people % 2 == 0:
            across.insert(0, (turn, circle))
        left.append([(min(bout), max(bout)) for bout in across])

    rounds: list[list[Pair]] = []
    just_played: set[int] = set()
    while left := [bouts for bouts in left if bouts]:
        bouts = next((bouts for bouts in left if any(map(just_played.isdisjoint, bouts))), left[0])
        left.remove(bouts)
        rounds.append(sorted(bouts, key=lambda bout: not just_played.isdisjoint(bout)))
        just_played = set(rounds[-1][-1])
    return rounds
