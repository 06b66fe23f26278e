"""Two tournaments of walk-ups: a Swiss that is under way, and pools whose bracket is over."""

from collections.abc import Iterable
from random import Random

from django.utils import timezone

from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, results
from tournaments.services.transaction import edit_tournament

NAMES = [
    *["Alder", "Ash", "Beech", "Birch", "Cedar", "Elm", "Hawthorn", "Hazel"],
    *["Holly", "Larch", "Maple", "Oak", "Rowan", "Willow", "Yew"],
]
CLUBS = ["Demo North", "Demo South", "Demo East"]


def load_paper_tournaments() -> None:
    dice = Random(1)
    swiss = _begin("demo-swiss", "Demo Swiss", NAMES, system="swiss", cut="single", cut_size=4)
    if swiss:
        for _ in range(2):
            _decide(swiss, _open_tables(swiss), dice)
        _decide(swiss, _open_tables(swiss)[::3], dice)
    settings = {"game": "fencing", "system": "pool", "cut": "single", "third_place": True}
    pools = _begin("demo-pools", "Demo Pools", NAMES[:11], **settings)
    while pools and (tables := _open_tables(pools)):
        _decide(pools, tables, dice)


def _begin(slug: str, name: str, players: list[str], **settings: object) -> Tournament | None:
    """Nothing, if it is there already."""
    usual = {"name": name, "starts_at": timezone.now(), "online": False, "rated": False}
    cup, is_new = Tournament.objects.get_or_create(slug=slug, defaults=usual | settings)
    if not is_new:
        return None
    Entrant.objects.bulk_create(
        Entrant(tournament=cup, name=f"{player} Demo", club=CLUBS[number % len(CLUBS)])
        for number, player in enumerate(players)
    )
    advance.start_now(tournament_id=cup.pk)
    return cup


def _open_tables(cup: Tournament) -> list[Table]:
    return list(cup.tables.filter(ending="").prefetch_related("sides"))


def _decide(cup: Tournament, tables: Iterable[Table], dice: Random) -> None:
    with edit_tournament(cup.pk) as editor:
        for table in tables:
            winner, loser = dice.sample([side.entrant_id for side in table.sides.all()], 2)
            scores = {winner: results.WINNING_SCORE, loser: dice.randrange(results.WINNING_SCORE)}
            results.record_result(editor, table, winners=[winner], scores=scores)
