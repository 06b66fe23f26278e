"""What holds for every bot, over whole games of every kind."""

import json
from random import Random

import pytest

from games.bots import BOTS, DEFAULT_LEVEL, OFFERED_LEVELS, SLOW_LEVELS, view_for_bot
from games.bots.selfplay import play_game
from games.rules.fencing.base_set import BASE_SET
from games.rules.registry import ENGINES
from tests.support import fencing_secrets, fmsf_secrets
from tests.support.characters import random_cast
from tests.support.fencing_cards import random_kit, random_set

LEVELS = ["random", "easy", "medium", "hard"]
SECRETS = {"fmsf": fmsf_secrets, "fencing": fencing_secrets}
TABLES = {"fmsf": [2, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 2, 2, 3, 2], "fencing": [2] * 30}
every_bot = pytest.mark.parametrize(("game", "level"), [(g, n) for g in ENGINES for n in LEVELS])


def setups(game, rng):
    """Every table size, most with random abilities, or random decks of any cards."""
    engine = ENGINES[game]
    for number, seats in enumerate(TABLES[game]):
        table = {"seats": seats, "first": rng.randrange(seats), "sudden_death": number % 9 == 8}
        if engine.has_kits:
            cards = random_set(rng) if number % 2 else BASE_SET
            table["kits"] = [random_kit(rng, cards) for _ in range(seats)]
        setup = engine.shuffle(**table, rng=rng)
        if engine.has_characters and number % 3:
            setup["characters"] = random_cast(seats, rng)
        yield setup, seats


@pytest.mark.parametrize("game", ENGINES)
def test_every_game_has_every_level_described(game):
    assert list(BOTS[game]) == ["random", *OFFERED_LEVELS] == LEVELS
    assert {DEFAULT_LEVEL, *SLOW_LEVELS} <= set(LEVELS)


@pytest.mark.slow
@every_bot
def test_a_bots_choice_is_legal_and_unchanged_when_only_hidden_cards_change(game, level):
    engine, bot, rng = ENGINES[game], BOTS[game][level], Random(0)
    positions = 0
    for setup, _ in setups(game, rng):
        state = engine.start(setup)
        while not engine.result(state):
            if chance := engine.chance_move(state, rng):
                state = engine.apply(state, chance)
                continue
            seat, seed = rng.choice(engine.awaited(state)), rng.random()
            other = SECRETS[game].with_other_secrets(state, seat, rng)
            view, other_view = (view_for_bot(engine, each, seat) for each in (state, other))
            assert other_view == view
            move = bot(view, Random(seed))
            assert bot(other_view, Random(seed)) == move
            positions += other != state
            state = engine.apply(state, engine.read_move(move))
    assert positions > 800


@pytest.mark.slow
@every_bot
@pytest.mark.parametrize("remember", [True, False])
def test_a_bot_can_take_over_from_anybody_even_with_only_a_browsers_view(game, level, remember):
    """Random moves in between make a past that the bot would never have played."""

    def now_and_then(view, rng):
        return BOTS[game][rng.choice([level, "random"])](json.loads(json.dumps(view)), rng)

    rng = Random(1)
    for setup, seats in setups(game, rng):
        played = play_game(ENGINES[game], setup, [now_and_then] * seats, rng, remember=remember)
        assert played.result.winners


@pytest.mark.parametrize("game", ENGINES)
def test_a_bot_is_shown_every_move_and_a_browser_only_the_latest(game):
    engine, rng = ENGINES[game], Random(0)
    setup = engine.shuffle(seats=2, first=0, sudden_death=False, rng=rng)
    _, moves, state = play_game(engine, setup, [BOTS[game]["easy"]] * 2, rng)
    history = view_for_bot(engine, state, 0)["history"]
    assert [move["do"] for move in history] == [move["do"] for move in moves]
    assert "history" not in engine.view_for(state, 0)
