"""Whatever the engines can show is in the API's docs."""

import json

import pytest

from games.matches import positions
from games.matches.presenters import view_of
from tests.games.rules.test_properties import Playout, every_game
from tests.support.schema_checks import assert_is
from tests.support.tables import Table


@pytest.mark.slow
@every_game
def test_the_views_and_moves_of_random_games_are_as_described(user, game):
    position = positions.load(Table.seating([user], bots=1).id)
    the_games = position.engine.view_for(position.state, None)
    the_tables = {k: value for k, value in view_of(position, None).items() if k not in the_games}
    for seed in range(40):
        playout = Playout(game, seed)
        engine = playout.engine
        for state in playout.states[seed % 5 :: 5] + playout.states[-1:]:
            if engine.awaited(state) or engine.result(state):
                seat = next(iter(engine.awaited(state)), None)
                view = the_tables | {"game": engine.name} | engine.view_for(state, seat)
                assert_is("View", json.loads(json.dumps(view)))
