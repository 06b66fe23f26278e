"""Run in a site's shell: data that brings every page to life. It prints the keys to those pages."""

import json

from django.template.loader import render_to_string
from django.test import Client
from django.utils.timezone import now

from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.collections import Collector
from binder.models.redemptions import WaitingCode
from binder.services import batches, booth, collections, redemptions, trades
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.accounts.services.passwords import reset_path
from fmsf_site.demo.sample_data import load_demo
from fmsf_site.userdata import guest_links
from games.fencing import services as decks
from games.matches import positions
from games.matches.decisions.commands import Play
from games.matches.services import departures, tables
from games.matches.services.changes import run_command
from games.models import Match
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, registration

pack = load_demo()
faire = pack.batch.event
queen, thorn, warden = (
    Character.objects.get(slug=f"demo-{name}") for name in ["queen", "thorn", "warden"]
)


def collector(name, *, spare, wish):
    fan = User.objects.create_user(name, password="three red herrings")
    spares = batches.mint_batch(event=faire, characters=[spare], count=2).codes.all()
    for code in [pack, *spares]:
        redemptions.redeem(user_id=fan.pk, typed=code.text)
    collections.set_wish(user_id=fan.pk, character=wish, wanted=True)
    collections.set_paper_copies(user_id=fan.pk, character=queen, count=1)
    collections.set_matching(user_id=fan.pk, matching=True)
    collections.set_sharing(user_id=fan.pk, sharing=True)
    for cup in Tournament.objects.filter(slug__in=["demo-open", "demo-foil"]):
        registration.register(tournament_id=cup.pk, user_id=fan.pk)
    return fan


def booth_key(kind, word=""):
    batch = Batch.objects.create(event=faire, kind=kind, uses=100, word_minutes=10)
    batch.characters.add(queen)
    booth.set_up(batch=batch, word=word)
    return batch.booth_key


def resigned_bout(loser, winner):
    match = tables.open_table(user_id=loser.pk, game="fencing")
    tables.join(match_id=match.pk, user_id=winner.pk)
    for _ in range(6):
        table = positions.load(match.pk)
        seat = table.engine.awaited(table.state)[0]
        move = table.engine.legal_moves(table.state, seat)[0].record()
        run_command(match.pk, Play(table.seats[seat].user_id, table.match.seq, move, now()))
    departures.leave(match_id=match.pk, user_id=loser.pk)
    return match.pk


robin = collector("Robin", spare=thorn, wish=warden)
marian = collector("Marian of the Greenwood", spare=warden, wish=thorn)
under_way = Tournament.objects.get(slug="demo-open")
under_way.starts_at = now()
under_way.save()
advance.advance(tournament_id=under_way.pk)
offer = trades.offer(user_id=marian.pk, to="Robin", give=[warden.slug], take=[thorn.slug])
waiting = WaitingCode.objects.create(ticket="ticket", typed=pack.text)
(phone := Client()).force_login(robin)

keys = {
    "session": phone.cookies["sessionid"].value,
    "robin": robin.pk,
    "marian": marian.pk,
    "code": pack.text,
    "guest_link": guest_links.make_token(guest_id=make_guest().pk),
    "ticket": waiting.ticket,
    "reset": reset_path(user=marian),
    "trade": offer.pk,
    "binder": Collector.objects.get(user=marian).share_key,
    "booth": booth_key("rotating"),
    "stage": booth_key("word", "Huzzah"),
    "draft": decks.create(user_id=robin.pk, name="Draft", counts={"lunge": 3, "foil": 1}).pk,
    "finished": Match.objects.exclude(status="playing").first().pk,
    "finished_bout": resigned_bout(marian, robin),
    "open_table": tables.open_table(user_id=marian.pk, seats=3).pk,
    "own_table": tables.open_table(user_id=robin.pk, seats=4).pk,
    "melee": tables.open_table(user_id=robin.pk, seats=8, bots=7, clock=300).pk,
    "cast": tables.open_table(user_id=robin.pk, bots=1, characters="all").pk,
    "bout": tables.open_table(user_id=robin.pk, game="fencing", bots=1).pk,
    "error_pages": [render_to_string(f"{status}.html") for status in (400, 429, 500, 503)],
}
print(json.dumps(keys))
