"""What went into a backup comes out of it."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, time
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from binder.models.cards import Character
from binder.models.pictures import Picture
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import two_factor
from fmsf_site.backups import schema, sessions, tables
from fmsf_site.demo.sample_data import load_demo
from fmsf_site.demo.welcome_code import welcome_code
from games.live import revocation
from games.matches import positions
from games.matches.services import ticks
from games.matches.services.tables import join, open_table
from games.models import Match, Move
from games.profiles import totals
from tests.support.guests import sign_in
from tests.support.two_factor import app_code, with_two_steps
from tests.support.user_history import live_a_life
from tests.support.web_process import WebProcess
from tournaments.models.entrants import Entrant
from tournaments.models.leaderboards import Leaderboard
from tournaments.models.tournaments import Recurrence, Tournament

AWKWARD = 'Zoë 🗡\t"a"\\N\r\n\\.\u2028%s null '


def signed_in_as(client):
    return client.get("/").wsgi_request.user.get_username()


@pytest.mark.slow
def test_every_row_comes_back_as_it_was(everything, move, user):
    load_demo()
    moment = datetime(2031, 3, 30, 1, 2, 3, 456789, UTC)
    Picture.objects.create(digest="d", webp=bytes(range(256)) * 99, uploaded_at=moment)
    face = {AWKWARD: [None, 0.1, 2**62, AWKWARD, {}]}
    Character.objects.create(name="", slug="odd", motto=AWKWARD, guest_face=face, picture_id="d")
    cup = Tournament.objects.create(name="Cup", slug="cup", starts_at=moment, press_window=1 / 3)
    days = {"first_day": moment.date(), "latest_day": moment.date()}
    Recurrence.objects.create(tournament=cup, every="week", time=time(1, 2, 3, 4), **days)
    Leaderboard.objects.update(writer=uuid.uuid4())
    user.groups.create(name="Heralds").permissions.add(Permission.objects.get(codename="organize"))
    ContentType.objects.create(app_label="gone", model="with_its_app")
    before = everything()

    call_command("restore", move())

    assert everything() == before
    assert User.objects.get(pk=user.pk).has_perm("tournaments.organize")


@pytest.mark.slow
def test_so_does_all_that_a_player_has_done(everything, move, make_user):
    life = live_a_life(make_user)
    with_two_steps(life.owner)
    totals.update_totals(life.hero.pk)
    revocation.close_sockets(user_id=life.bob.pk)
    before = everything()
    kinds = ["mfa.Authenticator", "accounts.ApiToken", "games.RunningTotal", "games.Dismissal"]
    assert all(before[kind] for kind in kinds)

    call_command("restore", move())

    after = everything()
    assert len(after.pop("sessions.Session")) == len(before.pop("sessions.Session"))
    assert after == before
    assert signed_in_as(life.phone) == life.hero.username


def test_two_step_sign_in_outlives_the_secret_key(move, make_user):
    boss = make_user("Boss", is_staff=True)
    spent, *spare = with_two_steps(boss)
    sign_in(laptop := Client(), "Boss")
    laptop.post("/accounts/login/second-step/", {"code": spent})

    call_command("restore", move())

    assert two_factor.spare_codes(boss.pk) == spare
    sign_in(phone := Client(), "Boss")
    assert signed_in_as(phone) == ""
    phone.post("/accounts/login/second-step/", {"code": app_code()})
    assert signed_in_as(phone) == "Boss"


def test_the_id_of_a_deleted_row_is_not_given_again(move):
    kept, deleted = (Group.objects.create(name=name).pk for name in "ab")
    Group.objects.filter(pk=deleted).delete()
    backup = move()
    welcome_code(create=True)
    call_command("restore", backup)
    assert Group.objects.create(name="c").pk == deleted + 1 > kept


def test_logins_tokens_and_printed_signs_outlive_the_secret_key(move, make_user, api_as):
    robin, marian = make_user("Robin"), make_user("Marian")
    phone, stolen_phone, api = Client(), Client(), api_as(robin)
    phone.force_login(robin)
    stolen_phone.force_login(marian)
    marian.set_password("a new one")
    marian.save()
    cup = Tournament.objects.create(
        name="Cup", slug="cup", starts_at=timezone.now(), online=False, check_in_minutes=30
    )
    printed = cup.sign_key

    call_command("restore", move())

    assert (signed_in_as(phone), signed_in_as(stolen_phone)) == ("Robin", "")
    assert api.post("/api/v1/tournaments/cup/check-in/", {"key": printed}).json()["checked_in"]


def test_a_sign_from_before_signs_had_their_own_keys_keeps_its_key(db):
    Tournament.objects.create(pk=7, name="Cup", slug="cup", starts_at=timezone.now())
    with sessions.signing_with("the old key"):
        import_module("tournaments.migrations.0014_printed_signs").keep_printed_keys(apps, None)
    assert Tournament.objects.get().sign_key == "d416b9eae64fb5a5"


def test_nobody_loses_on_time_while_the_site_is_in_a_file(move, make_user, clock):
    WebProcess().beat()
    match = open_table(user_id=make_user().pk, press_window=0)
    join(match_id=match.pk, user_id=make_user().pk)
    backup = move()
    clock.tick(7 * 24 * 60 * 60)
    new_server = WebProcess()
    for _ in range(100):  # It has been up for longer than the idle limit.
        clock.tick(5)
        new_server.beat()

    call_command("restore", backup)

    new_server.beat()
    ticks.advance(match_id=match.pk)
    assert positions.load(match.pk).is_playing


@pytest.mark.slow
def test_a_backup_of_the_first_release_still_opens(transactional_db):
    """The file is never made again: it stands for those that people have."""
    welcome_code(create=True)
    call_command("restore", Path(__file__).with_name("first-release.backup"))

    assert schema.applied_migrations() == schema.known_migrations()
    assert (Match.objects.count(), Move.objects.count()) == (6, 241)
    assert Entrant.objects.get(place=1).user.username == "Demo Wren"
    assert positions.load("298xrc7jyy").is_playing
    assert Character.objects.filter(is_starter=True).count() == 16
    assert Permission.objects.filter(codename="organize").exists()
    api = APIClient(headers={"Authorization": "Token a4150e093f6b1689390bb96c5e48af92522464dc"})
    spent, unspent = "SPTY-E5TW-B8RX", "V2NM-MCRW-FHDZ"
    assert api.post("/api/v1/redemptions/", {"code": spent}).status_code == 200
    assert api.post("/api/v1/redemptions/", {"code": unspent}).status_code == 201
    assert [card["count"] for card in api.get("/api/v1/binder/").json()["results"]] == [2]


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(make_user, move, monkeypatch):
    make_user("Early")
    dump = tables.dump

    def sign_up(name):
        make_user(name).groups.create(name=name)
        connection.close()

    def dump_while_people_sign_up(model):
        with ThreadPoolExecutor(1) as elsewhere:
            elsewhere.submit(sign_up, model._meta.label[-30:]).result()
        return dump(model)

    monkeypatch.setattr(tables, "dump", dump_while_people_sign_up)
    call_command("restore", move())
    assert [user.username for user in User.objects.all()] == ["Early"]
    assert not Group.objects.exists()
