"""Every view that was shown has to be what the stored log gives when it is replayed that far."""

import json
from itertools import pairwise

from games.rules.protocol import Refused
from games.rules.registry import ENGINES

CHANGED_BY_THE_END = ("phase", "moves", "awaited")


def match_findings(client_log, database):
    for match in {match for match, _ in client_log.views}:
        sittings = [views for (played, _), views in client_log.views.items() if played == match]
        for finding in _check(match, sittings, client_log, database):
            yield f"Match {match}: {finding}"
    for match, departure in database.execute(
        "SELECT match_id, departure FROM games_seat WHERE departure NOT IN ('', 'resignation')"
    ):
        yield f"Match {match}: a player who never left is out, by {departure}."


def _check(match, sittings, client_log, database):
    game, setup, length, *result = database.execute(
        "SELECT game, setup, seq, winners, ending FROM games_match WHERE id = %s", [match]
    ).fetchone()
    rows = database.execute(
        "SELECT seq, record FROM games_move WHERE match_id = %s ORDER BY seq", [match]
    ).fetchall()
    if [seq for seq, _ in rows] != list(range(length)):
        yield f"its log does not hold each of its {length} moves once."
        return
    engine, log = ENGINES[game], [record for _, record in rows]
    states = [engine.start(setup)]
    try:
        for record in log:
            states.append(engine.apply(states[-1], engine.read_move(record)))
    except Refused as error:
        yield f"its log does not replay: {error}"
        return

    for views in sittings:
        if any(later["seq"] < earlier["seq"] for earlier, later in pairwise(views)):
            yield "a player saw it go backwards."
        for view in views:
            if view["seq"] > length or not _fits(view, engine, states[view["seq"]], result):
                yield f"the view {view['seq']} of seat {view['seat']} is not what is stored."
    people = {views[-1]["seat"] for views in sittings}
    armed = client_log.armed[match]
    yield from _unasked_moves(engine, log, client_log.sent[match] + armed, people)
    yield from _lost_held_moves(engine, log, client_log.held[match])
    for view in (view for views in sittings for view in views if view["armed"]):
        press, seq = view["armed"], view["seq"]
        if press["seat"] != view["seat"] or press not in [move for _, move in armed]:
            yield f"seat {view['seat']} was shown a Press that it had not armed."
        if _missed_its_window(engine, engine.read_move(press), states[seq:], log[seq:]):
            yield f"the Press that was armed at {seq} missed its window."


def _fits(view, engine, state, result):
    replayed = json.loads(json.dumps(engine.view_for(state, view["seat"])))
    if shown := view["result"]:
        if [shown["winners"], shown["ending"]] != result:
            return False
        replayed = {key: replayed[key] for key in replayed if key not in CHANGED_BY_THE_END}
    return replayed.items() <= view.items()


def _unasked_moves(engine, log, sent, people):
    """A move that was sent twice may be in the log once."""
    unspent = [(seq, engine.read_move(move).record()) for seq, move in sent]
    for number, record in enumerate(log):
        if record.get("seat") in people:
            if asked := [(seq, move) for seq, move in unspent if seq <= number and move == record]:
                unspent.remove(max(asked, key=lambda each: each[0]))
            else:
                yield f"its move {number} was not sent, or was played twice."


def _lost_held_moves(engine, log, held):
    for seq, move in held:
        played = engine.read_move(log[seq]) if seq < len(log) else None
        if played != engine.read_move(move) and not (played and engine.interrupts(played)):
            yield f"the move that was held as {seq} was lost."


def _missed_its_window(engine, press, states, log):
    """`states` and `log` begin at a view that showed it, whose window may have come too soon."""
    for later, (state, record) in enumerate(zip(states, log, strict=False)):
        if not engine.may_arm(state, press):
            break
        if press in engine.legal_moves(state, press.seat):
            if engine.interrupts(engine.read_move(record)):
                break
            if later:
                return True
    return False
