import pytest

from fmsf_site.core import bulk_insert
from fmsf_site.core.bulk_insert import insert_rows, to_row
from games.models import Match
from tournaments.models.leaderboards import Leaderboard

pytestmark = pytest.mark.django_db


def test_rows_come_back_as_the_orm_would_have_stored_them_over_several_queries(monkeypatch):
    monkeypatch.setattr(bulk_insert, "PARAMETERS_PER_QUERY", 100)
    table = {"game": "fmsf", "seat_count": 2, "occasion": "100% '%s'", "setup": {"deck": ["é", 1]}}
    matches = [Match(id=f"match{number}", **table) for number in range(7)]
    insert_rows(Match, [to_row(match) for match in matches])
    stored = list(Match.objects.order_by("pk").values())
    Match.objects.all().delete()
    Match.objects.bulk_create(matches)
    assert stored == list(Match.objects.order_by("pk").values())


def test_a_row_with_a_known_key_is_updated_in_place():
    old = Leaderboard.objects.create(game="fmsf")
    boards = [Leaderboard(game=game, changes=3) for game in ("fmsf", "fencing")]
    insert_rows(Leaderboard, [to_row(board) for board in boards], replace_on=["game"])
    assert Leaderboard.objects.filter(changes=3).count() == 2
    assert Leaderboard.objects.get(game="fmsf").pk == old.pk
