"""Take back a drop or a disqualification. What was played in the meantime is kept."""

from dataclasses import replace

from tournaments.systems import changes, cuts, swiss
from tournaments.systems.brackets import Vacancy
from tournaments.systems.elimination import Bracket
from tournaments.systems.record import Record, System, departed_entrants, disqualified_entrants
from tournaments.systems.results import Ending, Id, Table
from tournaments.systems.validation import check


def reinstate(record: Record[Id], entrant: Id) -> Record[Id]:
    """Take back the entrant's disqualification if there is one, and otherwise their drop."""
    cut = record.cut
    field = "disqualified" if entrant in disqualified_entrants(record) else "dropped"
    back = _without(record, entrant, field)
    if cut:
        back = replace(back, cut=replace(cut, bracket=_without(cut.bracket, entrant, field)))
    if entrant in departed_entrants(back):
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


def _without(stage: Record[Id], entrant: Id, field: str) -> Record[Id]:
    rest = tuple(one for one in getattr(stage, field) if one != entrant)
    return replace(stage, dropped=rest) if field == "dropped" else replace(stage, disqualified=rest)


def _with_walkovers(stage: Record[Id], entrant: Id, before: Bracket[Id]) -> Record[Id]:
    """Turn each walkover that later matches rest on into a forfeit, which can be corrected."""
    for match in before.matches.values():
        now = Bracket(stage) if entrant in match.entrants and len(match.entrants) == 2 else None
        if now is None or not now.matches[match.position].is_ready:
            continue
        keeps_results = before.positions.items() <= now.positions.items()
        if keeps_results and changes.cancel_stale_tables(stage) == stage:
            break
        seats = tuple(match.entrants)
        if isinstance(match.winner, Vacancy):
            forfeit = Table(seats, ending=Ending.DOUBLE_FORFEIT)
        else:
            forfeit = Table(seats, (match.winner,), ending=Ending.FORFEIT, came=())
        stage = replace(stage, rounds=(*stage.rounds, (forfeit,)))
    return stage


def _with_missed_rounds(stage: Record[Id], entrant: Id, before: Record[Id]) -> Record[Id]:
    """Record each missed round as a loss. In a round in play, pair them with the bye's holder."""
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
