"""Two sample tournaments played on paper: a Swiss under way, and finished pools with a bracket."""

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
    rng = Random(1)
    swiss = _start("demo-swiss", "Demo Swiss", NAMES, system="swiss", cut="single", cut_size=4)
    if swiss:
        for _ in range(2):
            _record_random_results(swiss, _open_tables(swiss), rng)
        _record_random_results(swiss, _open_tables(swiss)[::3], rng)
    settings = {"game": "fencing", "system": "pool", "cut": "single", "third_place": True}
    pools = _start("demo-pools", "Demo Pools", NAMES[:11], **settings)
    while pools and (tables := _open_tables(pools)):
        _record_random_results(pools, tables, rng)


def _start(slug: str, name: str, players: list[str], **settings: object) -> Tournament | None:
    """Create and start a tournament, or return None if it exists already."""
    defaults = {"name": name, "starts_at": timezone.now(), "online": False, "rated": False}
    tournament, is_new = Tournament.objects.get_or_create(slug=slug, defaults=defaults | settings)
    if not is_new:
        return None
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, name=f"{player} Demo", club=CLUBS[number % len(CLUBS)])
        for number, player in enumerate(players)
    )
    advance.start_now(tournament_id=tournament.pk)
    return tournament


def _open_tables(tournament: Tournament) -> list[Table]:
    return list(tournament.tables.filter(ending="").prefetch_related("sides"))


def _record_random_results(tournament: Tournament, tables: Iterable[Table], rng: Random) -> None:
    with edit_tournament(tournament.pk) as editor:
        for table in tables:
            winner, loser = rng.sample([side.entrant_id for side in table.sides.all()], 2)
            scores = {winner: results.WINNING_SCORE, loser: rng.randrange(results.WINNING_SCORE)}
            results.record_result(editor, table, winners=[winner], scores=scores)
