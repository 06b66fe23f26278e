"""A site with something of everything, and for each API route a call that succeeds there."""

import json
from datetime import timedelta
from random import Random
from typing import NamedTuple

from django.test import Client
from django.utils.timezone import now

from binder.models.cards import Character
from binder.models.collections import Collector
from binder.services import batches, blocks, collections, redemptions, trades
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.tokens import issue_token
from fmsf_site.demo.sample_data import load_demo
from games.fencing import services as decks
from games.matches import positions
from games.matches.services import departures, tables
from games.models import Match
from tests.support import tournament_play
from tests.support.site import PASSWORD
from tests.support.tables import submit_move
from tournaments.models.prizes import Prize
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, claims, registration, reports, results

_CLIENT = Client()  # One for all, since each loads the middleware anew.


class Call(NamedTuple):
    route: str
    """Its method, and its path under /api/v1/."""
    ids: dict
    body: object
    token: str | None

    def send(self, query=""):
        method, path = self.route.split()
        _CLIENT.cookies.clear()
        return _CLIENT.generic(
            method,
            f"/api/v1/{path.format(**self.ids)}{query}",
            "" if self.body is None else json.dumps(self.body),
            "application/json",
            headers={"Authorization": f"Token {self.token}"} if self.token else {},
        )


class Caller:
    def __init__(self, name, **fields):
        self.user = User.objects.create_user(name, **fields)
        self.pk, self.token = self.user.pk, issue_token(user=self.user)

    def __call__(self, route, body=None, **ids):
        return Call(route, ids, body, self.token)


def good_calls():
    pack = load_demo()
    robin, marian = Caller("Robin", password=PASSWORD), Caller("Marian")
    owner = Caller("Olive", is_staff=True, is_superuser=True)
    return [
        *_collecting(robin, marian, pack),
        *_decks(robin),
        *_matches(robin, marian),
        *_entering(robin, owner),
        *_running(robin, marian, owner),
        *_players(robin, marian),
        *_account(robin),
    ]


def _collecting(robin, marian, pack):
    thorn, warden = (Character.objects.get(slug=f"demo-{name}") for name in ["thorn", "warden"])
    for fan, spare, wish in [(robin, thorn, warden), (marian, warden, thorn)]:
        batch = batches.mint_batch(event=pack.batch.event, characters=[spare], count=3)
        for code in batch.codes.all():
            redemptions.redeem(user_id=fan.pk, typed=code.text)
        collections.set_wish(user_id=fan.pk, character=wish, wanted=True)
        collections.set_paper_copies(user_id=fan.pk, character=spare, count=1)
        for choice in ["matching", "sharing", "on_board"]:
            getattr(collections, f"set_{choice}")(user_id=fan.pk, **{choice: True})
    trade = trades.offer(user_id=marian.pk, to="Robin", give=[warden.slug], take=[thorn.slug])
    sheet = {"csv": "card,count\ndemo-queen,2\n"}

    yield robin("POST redemptions/", {"code": pack.text, "offline_for": 5})
    yield marian("POST redemptions/", {"code": code.text})
    yield robin("POST redemptions/several/", {"text": f"{pack.text}\n{code.text}"})
    for path in ["cards", "events", "binder", "wishlist", "trades", "trades/matches"]:
        yield robin(f"GET {path}/")
    for part in ["sets", "copies", "choices", "export"]:
        yield robin(f"GET binder/{part}/")
    yield robin("GET binder/shared/{key}/", key=Collector.objects.get(user=marian.pk).share_key)
    yield robin("PUT binder/paper/{slug}/", {"count": 2}, slug=thorn.slug)
    yield robin("PATCH binder/choices/", {"shared": False, "matching": True})
    yield robin("POST binder/import/", {"csv": f"{sheet['csv']}nobody,1\n"})
    yield robin("POST binder/import/", sheet | {"confirm": True, "overlap": "add", "owned": 0})
    yield robin("PUT wishlist/{slug}/", slug=thorn.slug)
    yield robin("DELETE wishlist/{slug}/", slug=warden.slug)
    yield robin("POST trades/", {"to": "Marian", "give": [thorn.slug], "take": [warden.slug]})
    yield robin("GET trades/{id}/", id=trade.pk)
    yield robin("POST trades/{id}/accept/", id=trade.pk)
    yield robin("POST trades/{id}/decline/", id=trade.pk)
    yield marian("POST trades/{id}/withdraw/", id=trade.pk)


def _decks(robin):
    key = decks.create(user_id=robin.pk, name="Draft", counts={"lunge": 3, "foil": 1}).pk
    yield robin("GET fencing/cards/")
    yield robin("GET fencing/decks/")
    yield robin("POST fencing/decks/", {"name": "New", "counts": {"parry": 2}})
    yield robin("POST fencing/decks/", {"list": "# Pasted\n3 Lunge"})
    yield robin("POST fencing/decks/", {"copy_of": "whirlwind"})
    yield robin("GET fencing/decks/{key}/", key=key)
    changes = {"name": "Better", "counts": {"lunge": 4}, "shared": True}
    yield robin("PATCH fencing/decks/{key}/", changes, key=key)
    yield robin("DELETE fencing/decks/{key}/", key=key)


def _matches(robin, marian):
    def table(*, moves=None, **settings):
        match = tables.open_table(user_id=robin.pk, press_window=0, **settings)
        if moves is not None:
            tables.join(match_id=match.pk, user_id=marian.pk)
            _play(match.pk, moves)
        return match.pk

    waiting, fresh = table(game="fencing"), table(moves=0, clock=300)
    running = [table(moves=12, characters="all"), table(moves=12, game="fencing")]
    over = [table(moves=12, characters="all"), table(moves=12, game="fencing")]
    for match in Match.objects.filter(pk__in=over, status="playing"):
        departures.leave(match_id=match.pk, user_id=marian.pk)
    played_out = Match.objects.filter(ending__in=["points", "deck"]).earliest("created_at").pk
    idle = table(seats=3, bots=1, moves=0)
    Match.objects.get(pk=idle).seats.filter(user=robin.pk).update(bot="easy", departure="idle")

    yield marian("GET matches/")
    yield robin(
        "POST matches/",
        {"game": "fmsf", "seats": 3, "press_window": 0.5, "sudden_death": True, "bots": 1}
        | {"level": "easy", "characters": "all", "clock": 60, "increment": 2, "private": True},
    )
    yield robin("POST matches/", {"game": "fencing", "deck": "whirlwind", "rated": True})
    yield robin("POST matches/quick/", {"game": "fencing", "deck": "whirlwind"})
    yield robin("POST lessons/", {"game": "fencing"})
    for match_id in [waiting, fresh, idle, played_out, *running, *over]:
        yield robin("GET matches/{match_id}/", match_id=match_id)
    for match_id in [played_out, *over]:
        yield robin("GET matches/{match_id}/record/", match_id=match_id)
        yield robin("GET matches/{match_id}/replay/", match_id=match_id)
    yield marian("POST matches/{match_id}/join/", {"deck": "scoundrel"}, match_id=waiting)
    yield robin("POST matches/{match_id}/bots/", {"seat": 1, "level": "easy"}, match_id=waiting)
    yield robin("POST matches/{match_id}/leave/", match_id=running[0])
    yield robin("POST matches/{match_id}/abort/", match_id=fresh)
    yield robin("POST matches/{match_id}/come-back/", match_id=idle)
    yield robin("POST matches/{match_id}/rematch/", match_id=over[1])
    yield robin("POST matches/{match_id}/decline/", match_id=over[0])


def _play(match_id, moves):
    dice = Random(1)
    for _ in range(moves):
        position = positions.load(match_id)
        if not position.is_playing:
            break
        seat = position.engine.awaited(position.state)[0]
        submit_move(
            match_id=match_id,
            user_id=position.seats[seat].user_id,
            seq=position.match.seq,
            data=dice.choice(position.engine.legal_moves(position.state, seat)).record(),
            arrived_at=now(),
        )


def _entering(robin, owner):
    foil = Tournament.objects.get(slug="demo-foil")
    registration.register(tournament_id=foil.pk, user_id=robin.pk)
    soon = Tournament.objects.get(slug="demo-open")
    soon.check_in_minutes, soon.starts_at = 60, now() + timedelta(minutes=50)
    soon.save()
    for name in ["Much", "Tuck"]:
        registration.register(tournament_id=foil.pk, user_id=Caller(name).pk)
    Prize.objects.create(tournament=foil, card=Character.objects.get(slug="demo-queen"))
    [claim] = claims.claims_for(Tournament.objects.get(slug="demo-pools").entrants.all()[:1])

    yield robin("GET tournaments/")
    for slug in ["demo-cup", "demo-swiss", "demo-pools"]:
        for part in ["", "entrants/", "tables/", "standings/", "record/", "leaderboard/"]:
            yield robin(f"GET tournaments/{{slug}}/{part}", slug=slug)
    yield robin("GET tournaments/{slug}/prizes/", slug=foil.slug)
    yield robin("GET tournaments/{slug}/entry/", slug=foil.slug)
    yield robin("PUT tournaments/{slug}/entry/", {"deck": "whirlwind"}, slug=foil.slug)
    yield robin("POST tournaments/{slug}/entry/", slug=soon.slug)
    yield robin("DELETE tournaments/{slug}/entry/", slug=foil.slug)
    yield robin("POST tournaments/{slug}/check-in/", {"key": "", "deck": ""}, slug=soon.slug)
    yield robin("POST claims/", {"code": claim.code})
    yield owner("GET tournaments/{slug}/control/", slug=foil.slug)
    yield owner("POST tournaments/{slug}/start/", slug=foil.slug)


def _paper_swiss(slug, *players):
    settings = {"system": "swiss", "planned_rounds": 2, "online": False, "unattended": False}
    cup = Tournament.objects.create(name=slug, slug=slug, starts_at=now(), **settings)
    for player in players:
        cup.entrants.create(user_id=player.pk)
    advance.start_now(tournament_id=cup.pk)
    return cup


def _running(robin, marian, owner):
    others = [Caller("Alan"), Caller("Will")]
    callers = {caller.pk: caller for caller in [robin, marian, *others]}
    at, on_table, on_player = (
        f"POST tournaments/{{slug}}/{part}"
        for part in ["", "tables/{table_id}/", "players/{entrant_id}/"]
    )

    cup = _paper_swiss("playing", *callers.values())
    table, other_table = tournament_play.open_tables(cup)
    winner, loser = tournament_play.players_at(table)
    result = {"winners": [winner.pk], "scores": {str(winner.pk): 5, str(loser.pk): 1}}
    here, player = {"slug": cup.slug, "table_id": table.pk}, callers[loser.user_id]
    reports.report(
        tournament_id=cup.pk, table_id=table.pk, user_id=winner.user_id, winners=[winner.pk]
    )
    reading = player("GET tournaments/{slug}/tables/{table_id}/report/", **here)
    yield reading
    yield player("GET my-tables/")
    yield player(f"{on_table}report/", result, **here)
    seal = reading.send().json()["reports"][0]["seal"]
    yield player(f"{on_table}confirm/", {"seal": seal}, **here)
    yield player(f"{on_table}dispute/", **here)
    yield player(f"{at}leave/", slug=cup.slug)
    yield owner("GET tournaments/{slug}/control/", slug=cup.slug)
    yield owner(f"{at}pause/", {"paused": True}, slug=cup.slug)
    yield owner(f"{on_table}result/", result | {"ending": "played", "drop_absent": False}, **here)
    yield owner(f"{on_table}move/", {"online": True}, **here)
    swap = {"other": tournament_play.players_at(other_table)[0].pk}
    yield owner(f"{on_player}swap/", swap, slug=cup.slug, entrant_id=winner.pk)

    cup = _paper_swiss("swapped", *callers.values())
    one, other = (
        tournament_play.players_at(table)[0].pk for table in tournament_play.open_tables(cup)
    )
    _sealed(owner(f"{on_player}swap/", {"other": other}, slug=cup.slug, entrant_id=one)).send()
    yield owner(f"{at}pair-again/", slug=cup.slug)

    cup = _paper_swiss("between-rounds", *callers.values())
    for table in tournament_play.open_tables(cup):
        winner, loser = tournament_play.players_at(table)
        results.enter(tournament_id=cup.pk, table_id=table.pk, winners=[winner.pk], by=owner.pk)
    here = {"slug": cup.slug, "table_id": table.pk}
    _sealed(owner(f"{on_player}drop/", {}, slug=cup.slug, entrant_id=winner.pk)).send()
    _sealed(owner(f"{on_table}correct/", {"winners": [loser.pk]}, **here)).send()
    control = owner("GET tournaments/{slug}/control/", slug=cup.slug)
    overview = control.send().json()
    yield control
    yield owner(f"{at}go-ahead/", {"step": overview["step"]}, slug=cup.slug)
    correction = {"winners": [winner.pk], "scores": {str(winner.pk): 5, str(loser.pk): 2}}
    yield _sealed(owner(f"{on_table}correct/", correction | {"reseed": False}, **here))
    undo = f"{at}corrections/{{correction_id}}/undo/"
    yield owner(undo, slug=cup.slug, correction_id=overview["corrections"][0]["id"])
    yield owner(f"{on_player}bring-back/", slug=cup.slug, entrant_id=winner.pk)
    for deed in ["drop", "disqualify"]:
        yield owner(f"{on_player}{deed}/", slug=cup.slug, entrant_id=loser.pk)


def _sealed(proposal):
    return proposal._replace(body=proposal.body | {"seal": proposal.send().json()["seal"]})


def _players(robin, marian):
    veteran = User.objects.get(username="Demo Fox").pk
    blocks.block(user_id=robin.pk, player_id=veteran)
    for user_id in [veteran, robin.pk]:
        for part in ["", "matches/", "opponents/"]:
            yield robin(f"GET players/{{user_id}}/{part}", user_id=user_id)
    yield robin("GET players/{player_id}/ratings/", player_id=veteran)
    yield robin("GET leaderboards/{game}/", game="fmsf")
    for path in ["seasons", "blocks", "leaderboards/collectors"]:
        yield robin(f"GET {path}/")
    for method in ["GET", "PUT", "DELETE"]:
        yield robin(f"{method} leaderboards/collectors/me/")
    yield robin("PUT blocks/{player_id}/", player_id=marian.pk)
    yield robin("DELETE blocks/{player_id}/", player_id=veteran)
    yield robin("POST reports/", {"player": marian.pk, "reason": "rude"})


def _account(robin):
    proof = {"password": PASSWORD, "code": ""}
    yield robin("GET account/tokens/")
    yield robin("POST account/tokens/", proof | {"name": "Laptop"})
    yield robin("DELETE account/tokens/{token_id}/", token_id=robin.user.api_tokens.get().pk)
    yield robin("GET account/data/")
    yield robin("POST account/delete/", proof)
