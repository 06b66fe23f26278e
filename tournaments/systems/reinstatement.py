"""Taking back a drop or a disqualification. What was played in the meantime stays as it is."""

from dataclasses import replace

from tournaments.systems import changes, cuts, swiss
from tournaments.systems.brackets import Vacancy
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Record, System
from tournaments.systems.results import Ending, Id, Table
from tournaments.systems.validation import check


def reinstate(record: Record[Id], entrant: Id) -> Record[Id]:
    """Undoes a disqualification if there is one, and otherwise a drop."""
    cut = record.cut
    field = "disqualified" if entrant in disqualified_entrants(record) else "dropped"
    back = _without(record, entrant, field)
    if cut:
        back = replace(back, cut=replace(cut, bracket=_without(cut.bracket, entrant, field)))
    if entrant in changes.departed_entrants(back):
        return check(back)
    if record.system.is_bracket:
        back = _with_walkovers(back, entrant, Bracket(record))
    elif record.system is System.SWISS:
        back = _with_missed_rounds(back, entrant, record)
    if cut and back.cut and entrant in cut.bracket.entrants:
        before = Bracket(cuts.bracket_of(record, cut))
        rounds = _with_walkovers(cuts.bracket_of(back, back.cut), entrant, before).rounds
        back = replace(back, cut=replace(cut, bracket=replace(back.cut.bracket, rounds=rounds)))
    return check(back)


def disqualified_entrants(record: Record[Id]) -> set[Id]:
    return {*record.disqualified, *(record.cut.bracket.disqualified if record.cut else ())}


def _without(stage: Record[Id], entrant: Id, field: str) -> Record[Id]:
    rest = tuple(one for one in getattr(stage, field) if one != entrant)
    return replace(stage, dropped=rest) if field == "dropped" else replace(stage, disqualified=rest)


def _with_walkovers(stage: Record[Id], entrant: Id, before: Bracket[Id]) -> Record[Id]:
    """A walkover that the bracket has gone on from becomes a forfeit, which can be corrected."""
    for slot in before.slots.values():
        now = Bracket(stage) if entrant in slot.entrants and len(slot.entrants) == 2 else None
        if now is None or not now.slots[slot.spot].is_ready:
            continue
        keeps_results = before.spots.items() <= now.spots.items()
        if keeps_results and changes.cancel_stale_tables(stage) == stage:
            break
        seats = tuple(slot.entrants)
        if isinstance(slot.winner, Vacancy):
            forfeit = Table(seats, ending=Ending.DOUBLE_FORFEIT)
        else:
            forfeit = Table(seats, (slot.winner,), ending=Ending.FORFEIT, came=())
        stage = replace(stage, rounds=(*stage.rounds, (forfeit,)))
    return stage


def _with_missed_rounds(stage: Record[Id], entrant: Id, before: Record[Id]) -> Record[Id]:
    """Each is a loss. In a round that is being played, they meet whoever has the bye."""
    if (
        entrant not in stage.seated_last()
        and (rival := _unmet_bye_holder(stage, entrant)) is not None
    ):
        stage = changes.start(changes.unpair(stage, [rival]), [(rival, entrant)])
    is_open = entrant in stage.busy or not (stage.playing or swiss.is_over(before))
    spared = swiss.current_round(before)[0] if is_open else None
    rounds = (
        tables
        if number == spared or any(entrant in table.seats for table in tables)
        else (*tables, Table((entrant,), ending=Ending.FORFEIT))
        for number, tables in enumerate(stage.rounds, start=1)
    )
    return replace(stage, rounds=tuple(rounds))


def _unmet_bye_holder(stage: Record[Id], entrant: Id) -> Id | None:
    if not (stage.playing and stage.rounds):
        return None
    met = {seat for _, table in stage.tables() if entrant in table.seats for seat in table.seats}
    byes = (table.seats[0] for table in stage.rounds[-1] if table.ending is Ending.BYE)
    return next((one for one in byes if one not in met | stage.gone), None)
