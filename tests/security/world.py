"""The people and things that routes.txt names. Marian is the other party to all of the fan's."""

import io
from datetime import date, timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from binder.models.batches import Batch, Code
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.performers import Performer
from binder.models.redemptions import WaitingCode
from binder.models.sets import CardSet
from binder.presenters.collections import collector_of
from binder.services import (
    batches,
    blocks,
    booth,
    collections,
    pictures,
    redemptions,
    seasons,
    trades,
)
from fmsf_site.accounts.models import Report, User
from fmsf_site.accounts.services import owners, passwords, tokens
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.accounts.services.moderation import report
from fmsf_site.userdata import guest_links
from games.fencing import services as decks
from games.fencing.models import OwnCard
from games.fencing.queries import starters
from games.matches.services import departures, rematches, tables
from games.models import Departure, Seat
from games.profiles import totals
from tests.support import files, tournament_play, two_factor
from tests.support.guests import browser_of
from tests.support.site import PASSWORD
from tournaments.models.leaderboards import Season
from tournaments.models.prizes import PrizeCard
from tournaments.models.tables import Correction
from tournaments.models.tournaments import Tournament
from tournaments.services import (
    advance,
    claims,
    corrections,
    entrant_status,
    permissions,
    proposals,
    registration,
    reports,
)
from tournaments.services.reports import reports_at
from tournaments.services.seat_changes import Swap


def build():
    people = cast()
    fan, marian = people["fan"], people["Marian"]
    totp_entry = _totp_session_entry(people["owner"])
    things = {"sessions": {name: _confirmed(user, totp_entry) for name, user in people.items()}}
    things |= _accounts(fan, marian, people["hermit"], people["pest"])
    things |= _collections(fan, marian, people["hermit"])
    things |= _tables(fan, marian)
    things |= _decks(fan)
    things |= _tournaments(fan, marian, people["organizer"], people["other-organizer"])
    things |= _unused_rows()
    things["guest_link"] = guest_links.make_token(guest_id=people["guest"].pk)
    for user in people.values():  # Or else the first look at a profile would do it.
        totals.update_totals(user.pk)
    return things


def cast():
    password = make_password(PASSWORD)
    names = ["fan", "other-fan", "organizer", "other-organizer", "owner"]
    people = {
        name: User.objects.create(username=name, password=password)
        for name in [*names, "Marian", "hermit", "pest"]
    }
    User.objects.filter(username="owner").update(is_staff=True, is_superuser=True)
    for name in ["organizer", "other-organizer"]:
        permissions.appoint(user_id=people["owner"].pk, player_id=people[name].pk)
    return people | {"guest": make_guest()}


def _totp_session_entry(staff):
    """Find where in a session allauth keeps the key that the two-step page shows."""
    browser = browser_of(staff)
    key = browser.get("/accounts/two-step/").context["form"].secret
    [entry] = [name for name, value in browser.session.items() if value == key]
    return entry


def _confirmed(user, totp_entry):
    """A session in which they have just typed their password. The fan has a code yet to save."""
    browser = browser_of(user)
    browser.post("/accounts/reauthenticate/", {"password": PASSWORD})
    (session := browser.session)[totp_entry] = two_factor.KEY
    if user.username == "fan":
        session["unsaved_recovery_code"] = "KEPT-ASIDE"
    session.save()
    return session.session_key


def match_of(host, opponent, **table):
    match = tables.open_table(user_id=host.pk, press_window=0, **table)
    tables.join(match_id=match.pk, user_id=opponent.pk)
    return match.pk


def _accounts(fan, marian, hermit, pest):
    User.objects.filter(pk=fan.pk).update(email="fan@example.org", has_new_name=True)
    blocks.block(user_id=fan.pk, player_id=pest.pk)
    report(user_id=fan.pk, player_id=pest.pk, reason="rude")
    token = tokens.create_token(user_id=fan.pk, name="Robot of mine")
    return {
        "marian": marian.pk,
        "hermit": hermit.pk,
        "pest": pest.pk,
        "password": PASSWORD,
        "new_password": "four blue mackerel",
        "fans_email": "fan@example.org",
        "unsaved_code": "KEPT-ASIDE",
        "token_name": token.row.name,
        "token": token.row.pk,
        "tokens_secret": token.secret,
        "tokens_digest": token.row.digest,
        "password_hash": fan.password,
        "app_code": two_factor.app_code(),
        "recovery_code": passwords.issue_recovery_code(user=marian),
        "invitation": owners.invite_owner().split("/")[2],
        "report": Report.objects.get().pk,
    }


def _collections(fan, marian, hermit):
    event = Event.objects.create(name="Faire", slug="faire")
    thorn, warden, queen = (
        Character.objects.create(name=slug.title(), slug=slug)
        for slug in ["thorn", "warden", "queen"]
    )

    Performer.objects.create(name="The Thorn Player", about="Plays Thorn.")

    def mint(card, count):
        return list(batches.mint_batch(event=event, characters=[card], count=count).codes.all())

    for user, card in [(fan, thorn), (marian, warden)]:
        for code in mint(card, 3):
            redemptions.redeem(user_id=user.pk, typed=code.text)
    fresh, printed = mint(queen, 2)
    stage = Batch.objects.create(event=event, kind=Batch.Kind.WORD, uses=100, word_minutes=10)
    stage.characters.add(queen)
    booth.set_up(batch=stage, word="Huzzah")
    season = seasons.SeasonPlan([event], [queen], each=1)
    Event.objects.create(name="Private", slug="private", is_public=False)
    collections.set_wish(user_id=fan.pk, character=warden, wanted=True)
    collections.set_on_board(user_id=fan.pk, on_board=True)
    return {
        "event": event.pk,
        "card": queen.pk,
        "picture": pictures.store(io.BytesIO(files.picture())).digest,
        "batch": printed.batch_id,
        "code": str(fresh),
        "printed_code": str(printed),
        "code_id": printed.pk,
        "code_type": ContentType.objects.get_for_model(Code).pk,
        "ticket": WaitingCode.objects.create(ticket="ticket", typed=fresh.text).ticket,
        "redemption": fan.redemptions.first().pk,
        "print_run": seasons.mint_season(user_id=fan.pk, plan=season, form_token="").run.pk,
        "booth_key": Performer.objects.create(name="Barker").booth_key,
        "stage": stage.booth_key,
        "stage_batch": stage.pk,
        "unshared_binder": _share_key(fan, still=False),
        "shared_binder": _share_key(marian, still=True),
        "offer_to_fan": trades.offer(user_id=marian.pk, to="fan", give=["warden"], take=[]).pk,
        "offer_by_fan": trades.offer(user_id=fan.pk, to="hermit", give=["thorn"], take=[]).pk,
        "deed": Deed.objects.first().pk,
    }


def _share_key(user, *, still):
    collections.set_sharing(user_id=user.pk, sharing=True)
    key = collector_of(user.pk).share_key
    collections.set_sharing(user_id=user.pk, sharing=still)
    return key


def _tables(fan, marian):
    finished, melee = match_of(fan, marian), match_of(fan, marian, seats=3, bots=1)
    departures.leave(match_id=finished, user_id=fan.pk)
    Seat.objects.filter(match=melee, user=fan).update(bot="easy", departure=Departure.IDLE)
    return {
        "duel": match_of(fan, marian, private=True),
        "melee": melee,
        "finished": finished,
        "rematch": rematches.rematch(match_id=finished, user_id=marian.pk).pk,
        "open_table": tables.open_table(user_id=marian.pk).pk,
        "fans_table": tables.open_table(user_id=fan.pk).pk,
    }


def _decks(fan):
    counts = starters()[0].counts
    kept, shared = (
        decks.create(user_id=fan.pk, name=name, counts=counts) for name in ["Hush-hush", "Shown"]
    )
    decks.change(user_id=fan.pk, key=shared.pk, shared=True)
    return {"deck": kept.pk, "deck_name": kept.name, "shared_deck": shared.pk}


def _tournaments(fan, marian, organizer, other_organizer):
    soon = _paper_event("soon", organizer, [fan], check_in_minutes=120)
    later = _paper_event("later", organizer, [], walk_ups=2)
    walk_up = later.entrants.first()
    for slug, runner in [("rival", other_organizer), ("resting", organizer)]:
        advance.start_now(tournament_id=(event := _paper_event(slug, runner, [], walk_ups=4)).pk)
    tournament_play.play_out(event)
    return _cup(fan, marian, organizer) | {
        "tomorrow": f"{timezone.now() + timedelta(days=1):%Y-%m-%dT%H:%M}",
        "soon": soon.pk,
        "sign": soon.sign_key,
        "later": later.pk,
        "walk_up": walk_up.pk,
        "walk_ups_email": walk_up.email,
        "claim": str(*claims.claims_for([walk_up])),
    }


def _cup(fan, marian, organizer):
    """In its first round, which has a report, a corrected result and a drop."""
    cup = _paper_event("cup", organizer, [fan], walk_ups=6)
    last = registration.register(tournament_id=cup.pk, user_id=marian.pk)
    advance.start_now(tournament_id=cup.pk)
    entrant = cup.entrants.get(user=fan)
    [opponent] = set(tournament_play.players_at(cup.tables.get(sides__entrant=entrant))) - {entrant}
    if opponent != last:
        proposals.apply(Swap(last.pk, opponent.pk), tournament_id=cup.pk)
    table = cup.tables.get(sides__entrant=entrant, struck=False)
    decided, next_door, _ = cup.tables.filter(struck=False).exclude(pk=table.pk)
    winner, loser = tournament_play.players_at(decided)
    tournament_play.enter_win(decided, loser)
    proposals.apply(corrections.CorrectResult(decided.pk, [winner.pk]), tournament_id=cup.pk)
    proposals.apply(entrant_status.Drop(loser.pk), tournament_id=cup.pk)
    reports.report(tournament_id=cup.pk, table_id=table.pk, user_id=marian.pk, winners=[last.pk])
    table.refresh_from_db()
    return {
        "entrant": entrant.pk,
        "table": table.pk,
        "side": table.sides.first().pk,
        "reported": reports_at(table)[0].seal,
        "neighbour": tournament_play.players_at(next_door)[0].pk,
        "decided": cup.tables.get(sides__entrant=winner, struck=False).pk,
        "correction": Correction.objects.get().pk,
        "dropped": loser.pk,
    }


def _paper_event(slug, organizer, users, *, walk_ups=0, **fields):
    event = Tournament.objects.create(
        name=slug.title(),
        slug=slug,
        starts_at=timezone.now() + timedelta(hours=1),
        system=Tournament.System.SWISS,
        planned_rounds=3,
        online=False,
        unattended=False,
        **fields,
    )
    event.organizers.add(organizer)
    for user in users:
        registration.register(tournament_id=event.pk, user_id=user.pk)
    for number in range(walk_ups):
        event.entrants.create(name=f"Walk-up {number}", email=f"{slug}@example.org")
    return event


def _unused_rows():
    """Nothing stands in the way of deleting these."""
    year = {"first_day": date(2000, 1, 1), "last_day": date(2000, 12, 31)}
    rules = {"type": "director", "rules": [{"rule": "straight-red"}]}
    old = {"name": "Old", "slug": "old"}
    rows = {
        "group": Group.objects.create(name="Old"),
        "performer": Performer.objects.create(name="Old"),
        "unused_card": Character.objects.create(**old),
        "unused_event": Event.objects.create(**old),
        "card_set": CardSet.objects.create(**old),
        "own_card": OwnCard.objects.create(**old, rules=rules),
        "season": Season.objects.create(**old, **year),
        "prize_card": PrizeCard.objects.create(card=Character.objects.get(slug="thorn")),
    }
    return {name: row.pk for name, row in rows.items()}
