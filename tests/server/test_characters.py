import pytest

from games.rules.records import replay
from tests.support.sockets import play, seated


@pytest.mark.slow
def test_a_match_with_characters_is_played_over_sockets_and_shows_no_binder(new_site):
    site = new_site.start()
    tokens = site.make_users("robin", "marian")
    site.shell(
        "card = Character.objects.create(name='Heirloom', slug='heirloom')\n"
        "Copy.objects.create(owner=User.objects.get(username='robin'), character=card)"
    )
    table = {"seats": 3, "bots": 1, "press_window": 0, "characters": "all"}
    match = site.post("matches/", tokens[0], **table).json()["id"]
    site.post(f"matches/{match}/join/", tokens[1]).raise_for_status()
    with seated(site, match, [*tokens, None]) as everybody:
        last = play(everybody)

    record = site.get(f"/api/v1/matches/{match}/record/").json()
    assert replay(record)["scores"] == last["scores"]
    assert len(last["cast"]["picked"]) == 6
    robin, *others = everybody
    assert "heirloom" in robin.frames[0]["cast"]["choices"]
    for frame in [frame for other in others for frame in other.frames]:
        picks = frame["cast"]["picked"] if frame["type"] == "view" else []
        is_picked = "heirloom" in [picked["character"] for picked in picks]
        assert ("heirloom" in str(frame)) == is_picked
