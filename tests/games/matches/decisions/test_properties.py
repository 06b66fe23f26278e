"""Whatever commands and ticks come, in whatever order, these hold. No test here has a database."""

from collections import Counter
from contextlib import suppress
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from fmsf_site.accounts.models import User
from fmsf_site.core.errors import Refusal
from games.matches import clocks
from games.matches.decisions.change import Change
from games.matches.decisions.commands import (
    Abort,
    Arm,
    Arrive,
    BotMove,
    ComeBack,
    End,
    Leave,
    Play,
    Tick,
)
from games.matches.decisions.decide import decide
from games.matches.decisions.timers import schedule
from games.matches.positions import Position
from games.matches.presenters import view_of
from games.matches.seating import Seating
from games.models import ABORTED, Match, Seat
from games.rules.protocol import Refused
from games.rules.registry import ENGINES
from tests.support.characters import random_cast

SEEDS = range(150)
START = datetime(2030, 1, 1, tzinfo=UTC)
LAG = clocks.LAG_ALLOWANCE.total_seconds()


class Step(NamedTuple):
    before: Position
    command: object
    now: datetime
    change: Change | None
    is_refused: bool


def random_table(rng):
    engine = ENGINES["fencing" if rng.random() < 0.15 else "fmsf"]
    seats = rng.choice([count for count in (2, 2, 3, 4) if count in engine.seat_counts])
    is_arranged, clock = rng.random() < 0.3, rng.choice([0, 30, 60])
    setup = engine.shuffle(seats=seats, first=0, sudden_death=False, rng=rng)
    if engine.has_characters and rng.random() < 0.3:
        setup["characters"] = random_cast(seats, rng)
    match = Match(
        game=engine.name,
        status="playing",
        seat_count=seats,
        press_window=rng.choice([0, 1, 1, 3]) * engine.has_interruptions,
        clock=clock,
        increment=rng.choice([0, 2]) if clock else 0,
        clocks=[clock] * seats if clock else [],
        occasion="Cup" * is_arranged,
        time_to_arrive=60,
        setup=setup,
        created_at=START,
        turn_began_at=START,
    )
    position = Position(match, Seating(), engine.start(setup))
    for number in range(seats):
        if number and not is_arranged and rng.random() < 0.25:
            position.put_seat(Seat(pk=number + 1, number=number, bot="easy"))
        else:
            user = User(pk=number + 1, username=f"fan{number}")
            position.put_seat(Seat(pk=user.pk, number=number, user=user, arrived=not is_arranged))
    schedule(position)
    return position


def legal_moves(position, seat):
    return position.engine.view_for(position.state, seat)["moves"]


def random_tick(position, rng):
    seq = position.match.seq
    bots = [seat.number for seat in position.awaited_bots()]
    return Tick([BotMove(bot, seq, rng.choice(legal_moves(position, bot))) for bot in bots])


def random_command(position, now, earlier, rng):
    seat = rng.choice(list(position.seats))
    user_id, roll = seat + 1, rng.random()
    if roll < 0.45 and (moves := legal_moves(position, seat)):
        delay = timedelta(seconds=rng.choice([0, 0, 0, 0.3]))
        arrived_at = max(now - delay, position.match.turn_began_at)
        return Play(user_id, position.match.seq, rng.choice(moves), arrived_at)
    if roll < 0.5 and earlier:
        again = rng.choice(earlier[-6:]).command
        return again._replace(arrived_at=now) if isinstance(again, Play) else again
    if roll < 0.6:
        hand = position.engine.view_for(position.state, seat)["hand"]
        card = rng.choice([*hand, *(3 * [card for card in hand if "press" in card]), "press-low"])
        press = {"do": "press", "card": card, "target": rng.choice(list(position.seats))}
        return Arm(user_id, position.match.seq, press if rng.random() < 0.85 else None, now)
    if roll < 0.7:
        return rng.choice([Arrive, Arrive, ComeBack])(user_id)
    if roll < 0.707:
        return rng.choice(
            [Leave(user_id), Leave(user_id), Abort(user_id), End([seat], "organizer")]
        )
    return random_tick(position, rng)


def snapshot(position):
    seats = {n: (s.bot, s.arrived, s.departure) for n, s in position.seats.items()}
    columns = {name: value for name, value in vars(position.match).items() if name != "_state"}
    del columns["setup"]
    return deepcopy(columns), seats, position.state, position.moved, position.throws


@cache
def story(seed):
    """A table's whole life: random commands, a few of them after its end."""
    rng, steps, now, after_the_end = Random(seed), [], START, 0
    position = random_table(rng)
    while len(steps) < 300 and after_the_end < 10:
        now += timedelta(
            seconds=rng.choices([0, 0.1, 0.4, 1.1, 25, 200], [20, 20, 30, 30, 1, 0.5])[0]
        )
        position = position.draft()
        position.heard_at = {None: now} if rng.random() < 0.9 else {}
        command, untouched = random_command(position, now, steps, rng), snapshot(position)
        try:
            change, is_refused = decide(position, command, now, Random(len(steps))), False
        except (Refused, Refusal):
            change, is_refused = None, True
        assert snapshot(position) == untouched
        steps.append(Step(position, command, now, change, is_refused))
        position = change.after if change else position
        after_the_end += not position.is_playing
    return steps


def every_change():
    for seed in SEEDS:
        yield from (step for step in story(seed) if step.change)


def latest(seed):
    return [step.change.after for step in story(seed) if step.change][-1]


def test_the_stories_reach_every_kind_of_change():
    changes = list(every_change())
    kinds = Counter(type(step.command).__name__ for step in changes)
    kinds.update(step.change.after.match.ending for step in changes if step.change.is_ending)
    kinds["throws"] = sum(bool(move.throws) for step in changes for move in step.change.moves)
    wanted = ["Play", "Arm", "Arrive", "Leave", "Abort", "ComeBack", "End", "Tick", "throws"]
    wanted += ["points", "resignation", "clock", "idle", "no-show", "organizer", ABORTED]
    assert [kind for kind in wanted if not kinds[kind]] == []


def test_the_same_command_on_the_same_position_makes_the_same_change():
    for seed in SEEDS[:30]:
        for number, (before, command, now, change, _) in enumerate(story(seed)):
            if change:
                again = decide(before, command, now, Random(number))
                assert (snapshot(again.after), again.moves) == (
                    snapshot(change.after),
                    change.moves,
                )


def test_the_appended_moves_replay_to_the_position():
    for seed in SEEDS:
        end, log = latest(seed), [m for s in story(seed) if s.change for m in s.change.moves]
        state = end.engine.start(end.match.setup)
        for move in log:
            state = end.engine.apply(state, end.engine.read_move(move.record))
        assert (state, [move.seq for move in log]) == (end.state, list(range(end.match.seq)))


def test_a_command_that_has_played_a_move_plays_none_when_it_is_repeated():
    for _, command, now, change, _ in every_change():
        if change.moves and isinstance(command, Play):
            with pytest.raises(Refused):
                decide(change.after, command, now, Random(0))


def test_a_match_ends_once_and_then_nothing_changes_it():
    for before, _, now, change, _ in every_change():
        match = change.after.match
        assert before.is_playing
        assert change.is_ending == (not change.after.is_playing) == (match.due_at is None)
        if change.is_ending:
            assert (match.held, match.ended_at) == ([], now)
            assert not (match.ending == ABORTED and (match.winners or match.is_arranged))


def test_ticks_alone_bring_any_match_to_an_end():
    for seed in SEEDS:
        rng = Random(seed)
        position = rng.choice(story(seed)).before.draft()
        for _ in range(3000):
            if position.is_playing:
                now = max(position.match.due_at, position.match.turn_began_at)
                position.heard_at = {None: now}
                position = decide(position, random_tick(position, rng), now, rng).after
        assert not position.is_playing


def test_a_tick_does_nothing_before_the_match_is_due_and_is_never_refused():
    for seed in SEEDS:
        for before, command, now, change, is_refused in story(seed):
            if isinstance(command, Tick):
                assert not is_refused
                assert change is None or now >= before.match.due_at


def test_holding_and_arming_show_nobody_else_anything(clock):
    for before, command, clock.now, change, _ in every_change():
        if isinstance(command, Play | Arm) and not (change.moves or change.changes_seats):
            for user_id in {None, *(n + 1 for n in before.seats)} - {command.user_id}:
                assert view_of(change.after, user_id) == view_of(before, user_id)


def test_no_move_is_played_while_a_window_is_open():
    for before, _, now, change, _ in every_change():
        if change.moves and before.engine.invites_interruption(before.state):
            waited = (now - before.match.turn_began_at).total_seconds()
            assert waited >= before.match.press_window


def test_a_press_that_was_held_or_armed_in_time_beats_every_other_move():
    for seed in SEEDS:
        held, armed = [], {}
        for before, command, _, change, _ in (step for step in story(seed) if step.change):
            seq = before.match.seq
            if isinstance(command, Arm):
                armed[command.user_id - 1] = seq, command.move
            elif isinstance(command, Play) and not change.moves:
                held.append(command.move)
            elif change.moves:
                ready = {
                    seat: move
                    for seat, (armed_at, press) in armed.items()
                    if press and armed_at < seq and before.engine.invites_interruption(before.state)
                    if (move := {"seat": seat, **press}) in legal_moves(before, seat)
                }
                presses = [*ready.values(), *(move for move in held if move["do"] == "press")]
                first = change.moves[0]
                assert first.record in (presses or held or [first.record])
                assert bool(first.throws) == (len({move["seat"] for move in presses or held}) > 1)
                held, armed = [], {seat: armed[seat] for seat in armed if seat not in ready}
            for seat, (_, press) in list(armed.items()):
                hand = before.engine.view_for(change.after.state, seat)["hand"]
                if not press or press["card"] not in hand or change.after.seats[seat].bot:
                    del armed[seat]
            if change.after.is_playing:
                assert {n for n in before.seats if change.after.armed_press(n)} == set(armed)


def test_a_clock_loses_no_more_than_its_seats_wait_and_gains_only_its_increment():
    for before, _, now, change, _ in every_change():
        awaited = {seat.number for seat in before.awaited_people()}
        waited = max((now - before.window_closes_at()).total_seconds() - LAG, 0)
        for seat, had in enumerate(before.match.clocks):
            has = change.after.match.clocks[seat]
            moved = any(move.record.get("seat") == seat for move in change.moves)
            assert max(had - waited * (seat in awaited) - 0.001, 0) <= has
            assert has <= had + before.match.increment * moved + 0.001


def test_time_is_called_only_on_somebody_who_is_late_while_others_are_heard():
    for before, command, now, change, _ in every_change():
        is_gone = any(
            s.departure != before.seats[n].departure for n, s in change.after.seats.items()
        )
        if isinstance(command, Tick) and not change.moves and (is_gone or change.is_ending):
            shortest = min([*before.match.clocks, 60] if before.match.under_way else [60])
            assert before.heard_at
            assert (now - before.waiting_since()).total_seconds() >= shortest


def test_no_move_counts_after_its_clock_has_run_out():
    for seed in SEEDS:
        for before, command, _, _, _ in story(seed):
            if isinstance(command, Play) and command.user_id - 1 in clocks.running_seats(before):
                seconds = before.match.clocks[command.user_id - 1] + LAG + 0.001
                late = before.window_closes_at() + timedelta(seconds=seconds)
                change = None
                with suppress(Refused):
                    change = decide(before, command._replace(arrived_at=late), late, Random(0))
                assert change is None
