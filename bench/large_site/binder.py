"""Characters, events, codes, binders, trades and the log."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from binder.models.batches import Batch, Code
from binder.models.blocks import Block
from binder.models.cards import Character
from binder.models.collections import Collector, Copy, Wish
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.performers import Performer
from binder.models.redemptions import Redemption
from binder.models.sets import CardSet
from binder.models.trades import Trade, TradeCard
from binder.services import batches, booth, seasons
from fmsf_site.accounts.models import User

CODES_PER_FAN = 20
REDEEMED_PER_FAN = 5
CARDS_PER_SET = 10


def fill(viewer: User, fans: list[User]) -> dict[str, object]:
    rng, size = Random(1), len(fans)
    cards = _cards(max(size // 20, 3))
    events = _events(max(size // 25, 2))
    gives = {}
    for number in range(max(size // 10, 2)):
        event, card = events[number % len(events)], cards[number % len(cards)]
        batch = batches.mint_batch(event=event, characters=[card], count=10 * CODES_PER_FAN)
        gives[batch.pk] = card
    won = _redeem([*fans * REDEEMED_PER_FAN, *[viewer] * (size // 4)], gives, rng)

    spares = [(viewer, cards[1]), *((fan, cards[0]) for fan in fans[::20])]
    Copy.objects.bulk_create(
        Copy(owner=fan, character=card, occasion="A cup") for fan, card in spares * 2
    )
    Collector.objects.bulk_create(
        Collector(user=fan, matching=True, on_board=True, share_key=f"binder{fan.pk}")
        for fan in [viewer, *fans[::4]]
    )
    Wish.objects.bulk_create(
        Wish(user=fan, character=card) for fan in fans for card in rng.sample(cards, 2)
    )
    Wish.objects.bulk_create(Wish(user=viewer, character=card) for card in cards[::3])
    Block.objects.bulk_create(Block(blocker=viewer, blocked=fan) for fan in fans[3::50])
    trades = _trade([(viewer, fan) for fan in fans[::4]], cards, rng)
    _trade([(fan, rng.choice(fans)) for fan in fans], cards, rng)

    rotating = Batch.objects.create(event=events[0], kind=Batch.Kind.ROTATING, uses=100)
    rotating.characters.add(cards[0])
    booth.set_up(batch=rotating, word="")
    season = seasons.SeasonPlan(events[: max(len(events) // 4, 1)], cards[:10], each=1)
    return {
        "print_run": seasons.mint_season(user_id=viewer.pk, plan=season, form_token="").run.pk,
        "performer_id": Performer.objects.earliest("pk").pk,
        "card": cards[0].slug,
        "performer": Performer.objects.get(name=cards[0].performer).slug,
        "batch": min(gives),
        "booth": rotating.booth_key,
        "code": won[-1].code.text,
        "redemption": won[-1].pk,
        "trade": trades[0].pk,
    }


def _cards(count: int) -> list[Character]:
    sets = CardSet.objects.bulk_create(
        CardSet(name=f"Set {n}", slug=f"set-{n}") for n in range(count // CARDS_PER_SET + 1)
    )
    performers = Performer.objects.bulk_create(
        Performer(name=f"Act {n}", slug=f"act-{n}") for n in range(count)
    )
    return Character.objects.bulk_create(
        Character(
            name=f"Knight {n}",
            slug=f"knight-{n}",
            card_set=sets[n // CARDS_PER_SET],
            performer=performer.name,
            ability={"trigger": "strike", "effect": "pin", "line": "low"},
        )
        for n, performer in enumerate(performers)
    )


def _events(count: int) -> list[Event]:
    """Create events, of which a quarter are still to come."""
    days = [timezone.localdate() + timedelta(days=3 * (n - count * 3 // 4)) for n in range(count)]
    events = Event.objects.bulk_create(
        Event(name=f"Faire {n}", slug=f"faire-{n}", first_day=day, last_day=day)
        for n, day in enumerate(reversed(days))
    )
    for event, performer in zip(events, Performer.objects.order_by("pk"), strict=False):
        event.performers.add(performer)
    return events


def _redeem(fans: list[User], gives: dict[int, Character], rng: Random) -> list[Redemption]:
    """Redeem one code for each time that a fan is listed."""
    codes, now = rng.sample(list(Code.objects.order_by("pk")), len(fans)), timezone.now()
    won = Redemption.objects.bulk_create(
        Redemption(code=code, user=fan, redeemed_at=now - timedelta(minutes=10 * (len(fans) - n)))
        for n, (code, fan) in enumerate(zip(codes, fans, strict=True))
    )
    given = [(each, gives[each.code.batch_id]) for each in won]
    through = Redemption.cards.through
    through.objects.bulk_create(through(redemption=each, character=card) for each, card in given)
    Copy.objects.bulk_create(
        Copy(owner=fan, character=card, redemption=each)
        for fan, (each, card) in zip(fans, given, strict=True)
    )
    Deed.objects.bulk_create(
        Deed(who=str(each.user), kind=Deed.Kind.REDEEMED, what=f"{each.code} for {card}")
        for each, card in given
    )
    return won


def _trade(pairs: list[tuple[User, User]], cards: list[Character], rng: Random) -> list[Trade]:
    """Create trades, of which one in 25 is open."""
    trades = Trade.objects.bulk_create(
        Trade(proposer=one, recipient=other, outcome="declined" if n % 25 else "")
        for n, (one, other) in enumerate(pairs)
    )
    TradeCard.objects.bulk_create(
        TradeCard(trade=trade, character=rng.choice(cards), is_asked=is_asked)
        for trade in trades
        for is_asked in (False, True)
    )
    return trades
