"""A player who has done a little of everything, and a search of the whole database."""

from datetime import timedelta
from types import SimpleNamespace

from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from binder.models.cards import Character
from binder.models.sets import CardSet
from binder.services import blocks, collections, redemptions, trades
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import moderation
from fmsf_site.accounts.services.tokens import issue_token
from games.fencing import services as decks
from games.matches.services import tables
from games.rules.fencing.starter_decks import STARTER_DECKS
from tests.support.guests import browser_of, new_code, sign_in, sign_up
from tests.support.tables import Table
from tests.support.tournament_play import play_out, players_at
from tournaments.models.prizes import Prize
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, claims, proposals, registration, roster
from tournaments.services.corrections import CorrectResult

NAME, OLD_NAME, DESK_NAME = "Zéphyr O'Quill", "Émile Xanadu", "Yolanda Vex"
EMAIL, DESK_EMAIL = "zq@example.org", "vex@example.org"
TRACES = ["Zéphyr", "O'Quill", "Xanadu", "Yolanda", EMAIL, DESK_EMAIL]


def cup_of(*users, walk_ups=(), by, started=True, **fields):
    slug = f"cup-{Tournament.objects.count()}"
    starts_at = timezone.now() + timedelta(days=1)
    cup = Tournament.objects.create(name="Cup", slug=slug, starts_at=starts_at, **fields)
    for user in users:
        registration.register(tournament_id=cup.pk, user_id=user.pk)
    if walk_ups:
        roster.add(tournament_id=cup.pk, walk_ups=walk_ups, by=by.pk)
    if started:
        advance.start_now(tournament_id=cup.pk)
    return Tournament.objects.get(pk=cup.pk)


def resigned(loser, winner, **options):
    return Table.seating([loser, winner], **options).given_up_by(0)


def live_a_life(make_user):
    owner = make_user("Owner", is_staff=True, is_superuser=True)
    ann, bob = make_user("Ann", email="ann@example.org"), make_user("Bob")
    sign_up(Client(), OLD_NAME, email=EMAIL)
    hero = User.objects.get(username=OLD_NAME)

    code, second_code = new_code("duellist"), new_code("herald")
    pair = CardSet.objects.create(name="The Pair", slug="pair")
    Character.objects.filter(slug__in=["duellist", "herald"]).update(card_set=pair)
    for each in (code, second_code):
        card = redemptions.redeem(user_id=hero.pk, typed=each).redemption.cards.get()
    gift = trades.offer(user_id=hero.pk, to="Ann", give=["duellist"], take=[])
    trades.accept(user_id=ann.pk, trade_id=gift.pk)
    offer = trades.offer(user_id=hero.pk, to="Ann", give=["herald"], take=[])
    collections.set_sharing(user_id=hero.pk, sharing=True)

    won = Table.seating([hero, ann], rated=True).win_for(0)
    for loser, winner in [(hero, bob), (ann, hero), (ann, bob), (bob, hero)]:
        resigned(loser, winner, rated=True)
    moderation.report(user_id=ann.pk, player_id=hero.pk, reason="personal")
    moderation.report(user_id=hero.pk, player_id=bob.pk, reason="rude")
    moderation.rename(user_id=owner.pk, player_id=hero.pk, name=NAME)
    links = {"action": "make_reset_links", "_selected_action": hero.pk}
    browser_of(owner).post("/admin/accounts/user/", links)
    hero.refresh_from_db()

    counts = dict(next(iter(STARTER_DECKS.values())).counts)
    deck = decks.create(user_id=hero.pk, name=f"{NAME}'s best", counts=counts)
    bout = tables.open_table(user_id=hero.pk, game="fencing", deck=deck.pk)
    tables.join(match_id=bout.pk, user_id=ann.pk)
    Table(bout.pk).given_up_by(0)

    walk_up = roster.WalkUp(DESK_NAME, DESK_EMAIL, "The Yolanda Club")
    cup = cup_of(ann, bob, walk_ups=[walk_up], by=owner, online=False, system="round-robin")
    Prize.objects.create(tournament=cup, card=card, to_place=None)
    entry = play_out(cup).entrants.get(name=DESK_NAME)
    table = next(each for each in cup.tables.filter(ending="played") if entry in players_at(each))
    loser = table.sides.get(won=False).entrant_id
    proposals.apply(CorrectResult(table.pk, [loser]), tournament_id=cup.pk, by=owner.pk)
    claims.claim(user_id=hero.pk, code=claims.claims_for([entry])[0].code)
    play_out(cup_of(hero, ann, bob, by=owner, online=False, system="swiss"))

    collections.set_wish(user_id=hero.pk, character=card, wanted=True)
    blocks.block(user_id=hero.pk, player_id=make_user("Pest").pk)
    blocks.block(user_id=make_user("Grump").pk, player_id=hero.pk)
    token, phone = issue_token(user=hero, name="My bot"), Client()
    sign_in(phone, NAME)
    people = {"hero": hero, "ann": ann, "bob": bob, "owner": owner}
    things = {"code": code, "offer": offer, "won": won, "cup": cup, "token": token, "phone": phone}
    return SimpleNamespace(**people, **things)


def every_row():
    for model in apps.get_models(include_auto_created=True):
        for row in model._base_manager.order_by("pk").values():
            yield model._meta.label, row
    for session in Session.objects.all():
        yield "a session's contents", session.get_decoded()


def tables_holding(*words):
    def holds(value):
        if isinstance(value, dict | list):
            return any(map(holds, value.values() if isinstance(value, dict) else value))
        return any(word.casefold() in str(value).casefold() for word in words)

    def readable(row):  # Random text can spell anything.
        return {k: v for k, v in row.items() if k not in ("session_key", "session_data", "id")}

    return {label for label, row in every_row() if holds(readable(row))}
