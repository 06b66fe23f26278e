"""Sample data for every page. It is loaded through the same services as real data."""

from collections.abc import Iterable
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from binder.models.batches import Code
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.performers import Performer
from binder.models.sets import CardSet
from binder.services.batches import mint_batch
from fmsf_site.accounts.models import User
from games.bots import BOTS, DEFAULT_LEVEL
from games.matches import positions
from games.matches.decisions.commands import Play
from games.matches.decisions.decide import decide
from games.matches.queries import deciding_match
from games.matches.services.changes import save
from games.models import Match
from tournaments.models.entrants import Entrant
from tournaments.models.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, registration, results
from tournaments.services.ratings import rating_updates
from tournaments.services.transaction import edit_tournament

CHARACTERS = [
    ("demo-fighter", "The Crimson Duellist", "fighter", "swords", "red", "After you. I insist."),
    ("demo-queen", "The Errant Queen", "fighter", "crown", "purple", "I fight my own battles."),
    ("demo-thorn", "The Knight of Thorns", "fighter", "rose", "green", "Mind the pointy bits."),
    ("demo-warden", "The Night Warden", "fighter", "tower", "black", "None shall pass, please."),
    ("demo-minstrel", "The Loud Minstrel", "support", "lute", "blue", "Forty more verses!"),
    ("demo-fool", "The Wise Fool", "support", "jester", "red", "Look behind you!"),
]
ABILITIES = {
    "demo-fighter": {"trigger": "strike", "effect": "pin", "line": "low"},
    "demo-queen": {"trigger": "yield", "effect": "lead", "limit": "twice"},
    "demo-thorn": {"trigger": "block", "effect": "heavy", "limit": "once"},
    "demo-warden": {"trigger": "pressed", "effect": "draw", "number": 2},
    "demo-minstrel": {"trigger": "lead", "effect": "swap", "number": 2, "limit": "twice"},
    "demo-fool": {"trigger": "struck", "effect": "deflect", "limit": "discard"},
}
PERFORMERS = {"fighter": "The Demo Troupe", "support": "The Demo Band"}
PLAYERS = ["Demo Badger", "Demo Fox", "Demo Hare", "Demo Heron", "Demo Otter", "Demo Wren"]
WALK_UPS = [
    *["Alder", "Ash", "Beech", "Birch", "Cedar", "Elm", "Hawthorn", "Hazel"],
    *["Holly", "Larch", "Maple", "Oak", "Rowan", "Willow", "Yew"],
]
CLUBS = ["Demo North", "Demo South", "Demo East"]


@transaction.atomic
def load_demo() -> Code:
    """Load whatever is missing, and return a code for a pack of the sample cards."""
    code = _load_cards_and_events()
    _load_finished_tournament()
    _load_paper_tournaments()
    Tournament.objects.get_or_create(
        slug="demo-open",
        defaults={"name": "Demo Open", "starts_at": timezone.now() + timedelta(days=7)},
    )
    Tournament.objects.get_or_create(
        slug="demo-foil",
        defaults={
            "name": "Demo Foil Cup",
            "game": "fencing",
            "starts_at": timezone.now() + timedelta(days=14),
        },
    )
    return code


def _load_cards_and_events() -> Code:
    card_set, _ = CardSet.objects.get_or_create(slug="demo", defaults={"name": "Demo Season"})
    cards = [_get_or_create_card(card_set, *row) for row in CHARACTERS]
    event = _get_or_create_event("demo-faire", "Demo Faire", "The village green", days_ahead=0)
    _get_or_create_event("demo-revels", "Demo Revels", "The castle yard", days_ahead=30)
    packs = event.batches.filter(characters=cards[0]).filter(characters=cards[-1])
    batch = packs.first() or mint_batch(
        event=event, characters=[cards[0], cards[1], cards[-1]], count=1, uses=100
    )
    return batch.codes.earliest("pk")


def _get_or_create_card(card_set: CardSet, slug: str, *row: str) -> Character:
    face = dict(zip(["name", "kind", "emblem", "colour", "motto"], row, strict=True))
    more = {"card_set": card_set, "ability": ABILITIES[slug], "performer": PERFORMERS[face["kind"]]}
    return Character.objects.get_or_create(slug=slug, defaults={**face, **more})[0]


def _get_or_create_event(slug: str, name: str, place: str, *, days_ahead: int) -> Event:
    day = timezone.localdate() + timedelta(days=days_ahead)
    event, is_new = Event.objects.get_or_create(
        slug=slug, defaults={"name": name, "place": place, "first_day": day, "last_day": day}
    )
    if is_new:
        event.performers.set(Performer.objects.filter(name__in=PERFORMERS.values()))
    return event


def _load_finished_tournament() -> None:
    cup, is_new = Tournament.objects.get_or_create(
        slug="demo-cup",
        defaults={"name": "Demo Cup", "starts_at": timezone.now(), "press_window": 0},
    )
    if not is_new:
        return
    for name in PLAYERS:
        # A real fan who happens to have one of these names is left out of it.
        if not User.objects.named(name).exists():
            user = User.objects.create_user(name, password=None)
            registration.register(tournament_id=cup.pk, user_id=user.pk)
    advance.advance(tournament_id=cup.pk)
    while (table := cup.tables.filter(ending="").first()) and table.match:
        _play_out(deciding_match(table.match))
        advance.advance(tournament_id=cup.pk)
    rating_updates.refresh(game=cup.game)


def _play_out(match: Match) -> None:
    choose, rng = BOTS[match.game][DEFAULT_LEVEL], Random()
    position = positions.load(match.pk)
    while position.is_playing:
        seat = position.engine.awaited(position.state)[0]
        move = choose(position.engine.view_for(position.state, seat), rng)
        user_id, now = position.seats[seat].user_id, timezone.now()
        change = decide(position, Play(user_id, position.match.seq, move, now), now, rng)
        assert change  # With no Press window, no move is held.
        save(change)
        position = change.after


def _load_paper_tournaments() -> None:
    """Load a Swiss that is under way, and pools whose bracket is over."""
    rng = Random(1)
    settings: dict[str, object] = {"system": "swiss", "cut": "single", "cut_size": 4}
    if swiss := _start_on_paper("demo-swiss", "Demo Swiss", WALK_UPS, **settings):
        for _ in range(2):
            _record_random_results(swiss, _open_tables(swiss), rng)
        _record_random_results(swiss, _open_tables(swiss)[::3], rng)
    settings = {"game": "fencing", "system": "pool", "cut": "single", "third_place": True}
    pools = _start_on_paper("demo-pools", "Demo Pools", WALK_UPS[:11], **settings)
    while pools and (tables := _open_tables(pools)):
        _record_random_results(pools, tables, rng)


def _start_on_paper(
    slug: str, name: str, players: list[str], **settings: object
) -> Tournament | None:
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
