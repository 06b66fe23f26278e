import copy
import itertools
import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from binder.models.batches import Batch
from binder.models.blocks import blocked_either_way
from binder.models.cards import Character
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.services import collections
from binder.services.blocks import block
from binder.services.redemptions import redeem
from fmsf_site.accounts import nicknames
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import guests, owners, recovery
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.celery import app
from fmsf_site.core.errors import Refusal
from fmsf_site.userdata import tasks
from fmsf_site.userdata.guest_merge import merge
from games.fencing.models import Deck
from games.matches.services import tables
from games.matches.services.admission import lock_player
from games.matches.services.departures import leave
from games.models import Match
from tests.support.boards import board
from tests.support.cups import play_out
from tests.support.guests import browser_of, new_code, new_guest, sign_in, sign_up
from tests.support.lifetime import cup_of
from tests.support.races import at_once, until_somebody_waits_for_a_lock
from tests.support.site import PASSWORD
from tests.support.tables import Table
from tournaments.models.tournaments import Tournament
from tournaments.services.advance import advance, start_now
from tournaments.services.registration import register
from tournaments.services.transaction import lock_tournament

pytestmark = pytest.mark.django_db
DAY = 24 * 60 * 60


def win(user, code=None):
    return redeem(user_id=user.pk, typed=code or new_code()).redemption


def finished(*users, **options):
    table = Table.seating(users, **options)
    leave(match_id=table.id, user_id=users[0].pk)
    return table


def cup(*users, rated=False):
    soon = timezone.now() + timedelta(minutes=1)
    cup = Tournament.objects.create(name="Cup", slug="cup", starts_at=soon, rated=rated)
    for user in users:
        register(tournament_id=cup.pk, user_id=user.pk)
    return cup


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


class TestBecomingOne:
    def test_one_post_makes_a_guest_and_a_look_makes_none(self, client):
        client.get("/play/bot/")
        assert not User.objects.exists()
        for _ in range(2):
            client.post("/play/bot/")
        guest = User.objects.get()
        assert guest.is_guest
        assert guest.username.endswith(" (guest)")
        assert not guest.has_usable_password()
        assert guest.seats.exists()

    def test_the_page_that_back_leads_to_still_works(self):
        client = Client(enforce_csrf_checks=True)
        form = {"csrfmiddlewaretoken": str(client.get("/").context["csrf_token"])}
        assert [client.post("/play/bot/", form).status_code for _ in range(2)] == [302, 302]

    def test_a_taken_name_is_passed_over(self, monkeypatch):
        monkeypatch.setattr(guests, "nicknames", lambda: iter(["Bold Yak", "Bold Yak 2"]))
        assert [str(make_guest()) for _ in range(2)] == ["Bold Yak (guest)", "Bold Yak 2 (guest)"]

    def test_every_made_up_name_fits(self):
        names = list(itertools.islice(nicknames.nicknames(), 3000))
        assert max(len(name + nicknames.GUEST_MARK) for name in names) <= 30

    @pytest.mark.parametrize(
        "name",
        ["Bold Yak (guest)", "Bold Yak \uff08guest\uff09", "bold yak 7 -Guest-", "Al (guest)"],
    )
    def test_no_sign_up_can_pass_for_one(self, client, name):
        assert sign_up(client, name).context["form"].errors["username"]

    def test_an_address_has_a_limit_and_can_still_sign_up(self, settings):
        settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 2
        pages = [Client().post("/play/bot/") for _ in range(3)]
        assert [page.status_code for page in pages] == [302, 302, 429]
        assert "Sign up" in pages[-1].text
        assert Client(REMOTE_ADDR="127.0.0.2").post("/play/bot/").status_code == 302
        assert sign_up(Client(), "Robin").context["code"]


class TestBeingOne:
    @pytest.mark.parametrize(
        "page",
        ["password/change", "password/set", "email", "reauthenticate", "recovery-code/new"],
    )
    def test_pages_about_passwords_lead_to_signing_up(self, page):
        guest, browser = new_guest()
        form = {"password1": PASSWORD, "password2": PASSWORD, "email": "a@example.org"}
        assert browser.post(f"/accounts/{page}/", form).url.startswith("/accounts/signup/")
        guest.refresh_from_db()
        assert (guest.has_usable_password(), guest.email, guest.recovery_digest) == (False, "", "")

    def test_the_admin_asks_them_to_sign_in(self):
        _, browser = new_guest()
        page = browser.get("/admin/", follow=True)
        assert page.redirect_chain[-1][0] == "/accounts/login/?next=/admin/"

    def test_signing_out_warns_first(self):
        guest, browser = new_guest()
        win(guest)
        finished(guest, bots=1)
        assert "lose your 1 match and 1 card for good" in browser.post("/accounts/logout/").text
        assert "You are a guest" in browser.get("/accounts/").text
        browser.post("/accounts/logout/", {"for_good": ""})
        assert browser.get("/accounts/").status_code == 302

    def test_only_an_unrated_tournament_takes_them(self):
        guest, browser = new_guest()
        rated = cup(rated=True)
        assert "Sign up to enter" in browser.get(rated.get_absolute_url()).text
        with pytest.raises(Refusal, match="Sign up"):
            register(tournament_id=rated.pk, user_id=guest.pk)
        Tournament.objects.update(rated=False)
        assert register(tournament_id=rated.pk, user_id=guest.pk)


class TestSigningUp:
    def test_everything_is_kept_and_a_match_goes_on(self, user):
        guest, browser = new_guest()
        win(guest)
        table = Table.seating([guest, user])
        hand = table.view(0)["hand"]
        page = sign_up(browser, "Robin", email="robin@example.org")
        robin = User.objects.get(username="Robin")
        assert (robin.pk, robin.is_guest, robin.email) == (guest.pk, False, "robin@example.org")
        view = browser.get(f"/api/v1/matches/{table.id}/").json()
        assert (view["hand"], view["players"][0]["name"]) == (hand, "Robin")
        assert sign_in(Client(), "Robin").context["user"] == robin
        assert recovery.recover(name="Robin", code=page.context["code"], new_password="x") == robin
        assert str(guest) in Deed.objects.get(kind="renamed").what

    def test_the_guests_cookie_does_not_open_the_account(self):
        _, browser = new_guest()
        earlier = Client()
        earlier.cookies = copy.deepcopy(browser.cookies)
        sign_up(browser, "Robin")
        assert earlier.get("/accounts/").status_code == 302
        assert sign_up(earlier, "Robin").context["code"]  # Only the answer had been lost.
        assert User.objects.count() == 1

    def test_a_refused_form_leaves_them_a_guest(self, make_user):
        make_user("Robin", date_joined=timezone.now() - timedelta(days=1))
        guest, browser = new_guest()
        assert "already has that name" in sign_up(browser, "robin").text
        assert browser.get("/accounts/").context["user"].username == guest.username

    @pytest.mark.parametrize("page", ["signup", "login"])
    def test_those_who_have_an_account_are_still_sent_on(self, user, page):
        assert browser_of(user).get(f"/accounts/{page}/?next=/play/").url == "/play/"

    def test_a_guest_can_become_the_owner(self):
        guest, browser = new_guest()
        sign_up(browser, "Owner", owners.invite_owner())
        assert User.objects.get(is_superuser=True, is_guest=False) == guest
        assert browser.get("/admin/").status_code == 200

    @pytest.mark.django_db(transaction=True)
    def test_two_guests_who_want_one_name_both_keep_their_cards(self):
        pairs = [new_guest() for _ in range(2)]
        for guest, _ in pairs:
            win(guest)
        pages = at_once(
            *[
                lambda it=browser, own=guest.pk: sign_up(it, "Robin", password1=f"{PASSWORD} {own}")
                for guest, browser in pairs
            ]
        )
        assert sorted("already has that name" in page.text for page in pages) == [False, True]
        kept = sorted((it.is_guest, it.copies.count()) for it in User.objects.all())
        assert kept == [(False, 1), (True, 1)]


class TestSigningIn:
    def test_matches_cards_decks_and_wishes_come_along(self, user, make_user):
        guest, browser = new_guest()
        win(guest)
        rival = make_user()
        finished(guest, rival)
        running = Table.seating([guest, rival])
        Deck.objects.create(owner=guest, name="Mine")
        starters = list(Character.objects.exclude(slug="duellist")[:2])
        for fan, card in [(guest, starters[0]), (guest, starters[1]), (user, starters[0])]:
            collections.set_wish(user_id=fan.pk, character=card, wanted=True)
        news = sign_in(browser, user.username).text
        assert "You brought 2 matches, 1 card, 1 deck and 1 wish" in news
        owned = [user.seats, user.copies, user.redemptions, user.decks, user.wishes]
        assert [each.count() for each in owned] == [2, 1, 1, 1, 2]
        assert browser.get(f"/api/v1/matches/{running.id}/").json()["seat"] == 0
        assert not exists(guest)

    def test_from_the_guests_own_profile_it_leads_to_a_page_that_exists(self, user):
        guest, browser = new_guest()
        form = {"login": user, "password": PASSWORD, "next": f"/players/{guest.pk}/"}
        assert browser.post("/accounts/login/", form).url == "/accounts/"

    def test_a_wrong_password_costs_nothing(self, user):
        guest, browser = new_guest()
        assert sign_in(browser, user.username, "wrong").context["user"] == guest

    def test_a_code_that_both_redeemed_counts_once_and_they_are_told(self, user):
        guest, browser = new_guest()
        code = new_code(uses=9)
        win(guest, code), win(user, code), win(guest, new_code("herald"))
        assert "count once: Duellist." in sign_in(browser, user.username).text
        assert sorted(map(str, user.copies.values_list("character__slug", flat=True))) == [
            "duellist",
            "herald",
        ]
        assert Redemption.objects.count() == 3

    def test_so_do_two_codes_from_one_booth(self, user, clock):
        guest = make_guest()
        batch = win(user, new_code(uses=9)).code.batch
        second = batch.codes.create(text="ABCDEF", opens_at=clock.now)
        win(guest, second.text)
        Batch.objects.update(kind=Batch.Kind.ROTATING)
        merge(guest_id=guest.pk, user_id=user.pk)
        assert user.copies.count() == 1

    @pytest.mark.parametrize(("theirs", "guests", "after"), [(2, 3, 3), (3, 1, 3), (99, 99, 99)])
    def test_the_higher_count_of_paper_cards_stands(self, user, theirs, guests, after):
        guest, card = make_guest(), Character.objects.first()
        collections.set_paper_copies(user_id=user.pk, character=card, count=theirs)
        collections.set_paper_copies(user_id=guest.pk, character=card, count=guests)
        assert card.name in merge(guest_id=guest.pk, user_id=user.pk)[-1]
        assert user.copies.count() == after

    def test_nobody_ends_up_with_two_seats_at_a_table(self, user):
        guest, browser = new_guest()
        over, duel = finished(guest, user), Table.seating([guest, user]).until_moved(0)
        melee = Table.seating([guest, user], bots=1)
        melee.stack({**melee.match.setup, "first": 0})
        melee.until_moved(0)
        assert "both had a seat" in sign_in(browser, user.username).text
        assert [(it.user_at(0), it.user_at(1)) for it in (over, duel, melee)] == [
            (None, user.pk)
        ] * 3
        assert duel.match.winners == [1]
        assert melee.match.status == "playing"
        assert melee.view()["players"][0]["bot"]

    def test_a_place_in_a_tournament_comes_along(self, user, make_user, clock):
        guest = make_guest()
        running = cup(guest, make_user())
        clock.tick(60)
        advance(tournament_id=running.pk)
        merge(guest_id=guest.pk, user_id=user.pk)
        assert (user.entries.get().tournament, user.seats.count()) == (running, 1)

    @pytest.mark.parametrize("begun", [False, True])
    def test_unless_the_account_has_one(self, user, make_user, clock, begun):
        guest = make_guest()
        both = cup(guest, user, make_user(), make_user())
        if begun:
            clock.tick(60)
            advance(tournament_id=both.pk)
        assert "entered in Cup twice" in merge(guest_id=guest.pk, user_id=user.pk)[-1]
        advance(tournament_id=both.pk)
        assert (user.entries.count(), both.entrants.count()) == (1, 4 if begun else 3)
        assert user.seats.count() == both.tables.exclude(ending="").count() == int(begun)

    def test_results_count_where_a_tournament_has_been_made_rated(self, user, make_user):
        guest, owner = make_guest(), make_user(is_superuser=True)
        cup = play_out(cup_of(guest, make_user(), by=owner, online=False, rated=False))
        Tournament.objects.filter(pk=cup.pk).update(rated=True)
        assert board() == {}
        merge(guest_id=guest.pk, user_id=user.pk)
        assert user.username in board()

    def test_blocks_hold_both_ways(self, user, make_user):
        guest, pest, victim = make_guest(), make_user(), make_user()
        for blocker, blocked in [(guest, pest), (victim, guest), (guest, user), (user, guest)]:
            block(user_id=blocker.pk, player_id=blocked.pk)
        merge(guest_id=guest.pk, user_id=user.pk)
        assert blocked_either_way(user.pk) == {pest.pk, victim.pk}

    def test_a_recovery_code_and_a_reset_link_bring_things_along_too(self, user):
        (first, by_code), (second, by_link) = new_guest(), new_guest()
        win(first), win(second)
        code = recovery.issue_recovery_code(user=user)
        by_code.post("/accounts/forgot/", {"name": user, "code": code, "new_password": PASSWORD})
        user.refresh_from_db()
        page = by_link.get(recovery.reset_path(user=user), follow=True)
        assert page.context["user"] == second
        by_link.post(page.request["PATH_INFO"], {"password1": PASSWORD, "password2": PASSWORD})
        assert user.copies.count() == 2
        assert by_link.get("/accounts/").context["user"] == user

    def test_nothing_that_a_guest_can_have_is_overlooked(self):
        """A new kind of row that points to a user needs a place in `merge`, or a reason here."""
        moved = {"Seat", "Entrant", "Copy", "Redemption", "Wish", "Deck", "Block", "Report"}
        moved |= {"Award"}
        never_a_guests = {"Trade", "Standing", "FormerName", "EmailAddress", "LogEntry"}
        never_a_guests |= {"SeasonStanding", "Tournament", "Authenticator"}
        worthless = {"ApiToken", "Collector"}
        related = {each.related_model.__name__ for each in User._meta.related_objects}
        assert related == moved | never_a_guests | worthless

    @pytest.mark.django_db(transaction=True)
    def test_at_once_with_itself_and_the_same_code_it_gives_one_card(self, user):
        guest, code = make_guest(), new_code(uses=9)
        win(guest, code)
        merges = [lambda: merge(guest_id=guest.pk, user_id=user.pk)] * 2
        outcomes = at_once(*merges, lambda: win(user, code))
        assert [it for it in outcomes if isinstance(it, Exception)] == []
        assert user.copies.count() == 1

    @pytest.mark.django_db(transaction=True)
    def test_it_waits_for_a_round_that_is_seating_the_guest(self, user, make_user):
        guest, is_locked = make_guest(), threading.Event()
        starting = cup(guest, make_user())

        @transaction.atomic
        def start_slowly():
            lock_tournament(starting.pk)
            is_locked.set()
            if connection.vendor == "postgresql":  # SQLite cannot say who waits for its one lock.
                until_somebody_waits_for_a_lock()
            start_now(tournament_id=starting.pk)

        def sign_in_meanwhile():
            assert is_locked.wait(60)
            merge(guest_id=guest.pk, user_id=user.pk)

        assert at_once(start_slowly, sign_in_meanwhile) == [None, None]
        assert user.seats.get().match == starting.tables.get().match

    @pytest.mark.django_db(transaction=True)
    def test_it_waits_for_a_blocked_player_who_is_coming_to_the_guests_table(self, user, make_user):
        guest, pest, is_locked = make_guest(), make_user(), threading.Event()
        table = tables.open_table(user_id=guest.pk)
        block(user_id=guest.pk, player_id=pest.pk)

        @transaction.atomic
        def join_slowly():
            lock_player(pest.pk)
            is_locked.set()
            if connection.vendor == "postgresql":
                until_somebody_waits_for_a_lock()
            with pytest.raises(Refusal, match="not available"):
                tables.join(match_id=table.pk, user_id=pest.pk)

        def sign_in_meanwhile():
            assert is_locked.wait(60)
            merge(guest_id=guest.pk, user_id=user.pk)

        assert at_once(join_slowly, sign_in_meanwhile) == [None, None]
        assert table.seats.get().user == user


class TestTidying:
    def test_beat_knows_the_task(self, settings):
        app.loader.import_default_modules()
        assert tasks.tidy.name in settings.CELERY_BEAT_SCHEDULE.keys() & app.tasks.keys()

    def test_a_guest_goes_after_two_weeks_or_with_cards_a_year(self, clock, user):
        empty, collector, builder = make_guest(), make_guest(), make_guest()
        win(collector, code := new_code())
        Deck.objects.create(owner=builder, name="Mine")
        left = []
        for days in (13, 2, 349, 2):
            clock.tick(days * DAY)
            tasks.tidy()
            left.append(set(filter(exists, [empty, collector, builder])))
        assert left == [{empty, collector, builder}, *[{collector, builder}] * 2, set()]
        with pytest.raises(Refusal, match="already used"):
            win(user, code)

    def test_a_visit_keeps_the_guest_and_renews_their_cookie(self, clock, settings):
        guest, browser = new_guest()
        clock.tick(10 * DAY)
        assert settings.SESSION_COOKIE_NAME in browser.get("/").cookies
        clock.tick(10 * DAY)
        tasks.tidy()
        assert exists(guest)

    def test_other_peoples_matches_survive_and_those_with_bots_alone_go(self, clock, user, client):
        guest = make_guest()
        shared, lone, sequel = finished(guest, user), *(finished(guest, bots=1) for _ in range(2))
        Match.objects.filter(pk=sequel.id).update(settles=lone.id)
        clock.tick(15 * DAY)
        tasks.tidy()
        assert Match.objects.get().pk == shared.id
        assert [it["name"] for it in shared.view()["players"]] == ["Former player", user.username]
        assert client.get(f"/api/v1/matches/{shared.id}/record/").status_code == 200

    def test_a_guest_who_is_still_expected_stays(self, clock, user):
        seated, entered = make_guest(), make_guest()
        Table.seating([seated, user])
        cup(entered)
        clock.tick(15 * DAY)
        tasks.tidy()
        assert exists(seated)
        assert exists(entered)
