"""Where the docs list a field's values or give its range, the site takes those and no others."""

import pytest
from jsonschema import Draft202012Validator

from tests.support.schema_checks import operations, served_schema

LEVELS = ["random", "easy", "medium", "hard", "expert"]
GAMES = ["fmsf", "fencing", "chess"]
TRIALS = {
    "POST matches/": {
        "game": GAMES,
        "level": LEVELS,
        "characters": ["none", "all", "owned", "starter", "usual", "some"],
        "seats": [1, 2, 8, 9],
        "bots": [-1, 0, 7, 8],
        "press_window": [-0.1, 0, 10, 10.1],
        "clock": [-1, 0, 4, 5, 3600, 3601],
        "increment": [-1, 0, 60, 61],
    },
    "POST matches/quick/": {"game": GAMES},
    "POST lessons/": {"game": GAMES},
    "POST matches/{match_id}/bots/": {"level": LEVELS},
}
NEEDED_BESIDE = {"bots": {"seats": 8}, "increment": {"clock": 60}}


def fits_the_docs(route, body):
    schema = operations()[route]["requestBody"]["content"]["application/json"]["schema"]
    whole = schema | {"components": served_schema()["components"]}
    return Draft202012Validator(whole).is_valid(body)


@pytest.mark.slow
def test_a_tables_settings_are_taken_if_and_only_if_they_fit_the_docs(calls, undone):
    by_route = {call.route: call for call in calls}
    for route, fields in TRIALS.items():
        for field, values in fields.items():
            for value in values:
                body = NEEDED_BESIDE.get(field, {}) | {field: value}
                with undone():
                    answer = by_route[route]._replace(body=body).send()
                assert (answer.status_code < 300) == fits_the_docs(route, body), (route, body)


@pytest.mark.parametrize("deed", ["report", "result", "correct"])
def test_the_docs_say_that_scores_go_by_id(db, deed):
    route = f"POST tournaments/{{slug}}/tables/{{table_id}}/{deed}/"
    assert fits_the_docs(route, {"scores": {"12": 5}})
    assert not fits_the_docs(route, {"scores": {"Robin": 5}})
