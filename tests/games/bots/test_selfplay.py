"""No test here may touch the database, and pytest-django fails one that does."""

import io
import json
import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.bots import BOTS
from games.bots.selfplay import play_series
from games.rules.registry import ENGINES


def selfplay(arguments):
    out = io.StringIO()
    call_command("selfplay", *arguments.split(), stdout=out)
    return json.loads(out.getvalue())


@pytest.mark.parametrize("game", ENGINES)
def test_it_counts_wins_in_the_order_that_the_bots_are_named(game):
    tally = selfplay(f"--game {game} --bots random,medium --games 20 --seed 1")
    weak, strong = tally["wins"]
    assert list(tally) == ["wins", "draws"]
    assert weak + strong + tally["draws"] == 20
    assert strong > 3 * weak


def test_more_bots_make_a_larger_table():
    tally = selfplay("--bots easy,easy,easy,easy --games 30 --characters")
    assert len(tally["wins"]) == 4
    assert sum(tally["wins"]) + tally["draws"] == 30


def test_another_seed_plays_other_games():
    assert len({str(selfplay(f"--bots easy,easy --games 20 --seed {n}")) for n in range(4)}) > 1


@pytest.mark.slow
@pytest.mark.parametrize("game", ENGINES)
def test_a_seed_gives_the_same_answer_in_any_process(game, tmp_path):
    arguments = f"--game {game} --bots hard,medium --games 6 --seed 7"
    printed = subprocess.check_output(
        [sys.executable, "-m", "django", "selfplay", *arguments.split()],
        env=os.environ
        | {
            "FMSF_DATA_DIR": str(tmp_path),
            "PYTHONHASHSEED": "1",
            "DJANGO_SETTINGS_MODULE": "fmsf_site.settings",
        },
    )
    assert json.loads(printed) == selfplay(arguments)


@pytest.mark.parametrize("game", ENGINES)
def test_the_bots_take_turns_to_go_first(game):
    openers = []

    def noting(name):
        def bot(view, rng):
            if not view["history"]:
                openers.append(name)
            return BOTS[game]["easy"](view, rng)

        return bot

    list(play_series(ENGINES[game], [noting("a"), noting("b")], games=8, seed=0))
    assert openers == ["a", "b"] * 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--game chess --bots easy,easy", "one of: fmsf, fencing"),
        ("--bots easy,master", 'no bot "master". The levels are: random, easy, medium, hard'),
        ("--bots easy", "2 to 8 bots"),
        ("--game fencing --bots easy,easy,easy", "name 2 bots"),
        ("--game fencing --bots easy,easy --characters", "no Characters"),
        ("--bots easy,easy --games -1", "negative"),
        ("--bots easy,easy --games many", "--games"),
    ],
)
def test_bad_input_gets_a_plain_message(arguments, message):
    with pytest.raises(CommandError, match=message):
        selfplay(arguments)
