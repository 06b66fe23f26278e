import pytest


@pytest.mark.parametrize(
    ("fields", "pool"),
    [
        ({}, "none"),
        ({"characters": "usual"}, "starter"),
        ({"characters": "usual", "rated": False}, "all"),
        ({"characters": "owned"}, "owned"),
    ],
)
def test_a_tournaments_matches_play_with_its_characters(make_cup, client, fields, pool):
    cup = make_cup(2, **fields)
    cup.rated = not cup.rated
    assert cup.character_pool == pool
    match = cup.tables.get().match
    assert match.setup.get("characters", {"pool": "none"})["pool"] == match.characters == pool
    assert ("Characters:" in client.get(cup.get_absolute_url()).text) == (pool != "none")
