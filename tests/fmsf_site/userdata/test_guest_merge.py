import threading

import pytest
from django.db import connection, transaction

from binder.models.batches import Batch
from binder.models.blocks import blocked_either_way
from binder.models.cards import Character
from binder.models.redemptions import Redemption
from binder.services import collections
from binder.services.blocks import block
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import passwords
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.accounts.services.users import lock_users
from fmsf_site.core.errors import Refusal
from fmsf_site.userdata.guest_merge import merge_guest
from games.fencing.models import Deck
from games.matches.services import tables
from tests.support.guest_history import cup, exists, finished, win
from tests.support.guests import new_code, new_guest, sign_in
from tests.support.leaderboard_checks import board
from tests.support.races import at_once, until_somebody_waits_for_a_lock
from tests.support.site import PASSWORD
from tests.support.tables import Table
from tests.support.tournament_play import play_out
from tests.support.user_history import cup_of
from tournaments.models.tournaments import Tournament
from tournaments.services.advance import advance, start_now
from tournaments.services.transaction import lock_tournament

pytestmark = pytest.mark.django_db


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

    def test_they_are_told_if_that_code_had_drawn_another_card_before(self, user):
        guest, browser = new_guest()
        win(user, code := new_code(uses=9))
        herald = Character.objects.create(name="Herald", slug="herald")
        Batch.objects.get().characters.set([herald])
        win(guest, code)
        page = sign_in(browser, user.username)
        assert "Herald (the same code had given you Duellist)" in page.text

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
        merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert user.copies.count() == 1

    @pytest.mark.parametrize(("theirs", "guests", "after"), [(2, 3, 3), (3, 1, 3), (99, 99, 99)])
    def test_the_higher_count_of_paper_cards_stands(self, user, theirs, guests, after):
        guest, card = make_guest(), Character.objects.first()
        collections.set_paper_copies(user_id=user.pk, character=card, count=theirs)
        collections.set_paper_copies(user_id=guest.pk, character=card, count=guests)
        assert card.name in merge_guest(guest_id=guest.pk, user_id=user.pk)[-1]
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
        merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert (user.entries.get().tournament, user.seats.count()) == (running, 1)

    @pytest.mark.parametrize("begun", [False, True])
    def test_unless_the_account_has_one(self, user, make_user, clock, begun):
        guest = make_guest()
        both = cup(guest, user, make_user(), make_user())
        if begun:
            clock.tick(60)
            advance(tournament_id=both.pk)
        assert "entered in Cup twice" in merge_guest(guest_id=guest.pk, user_id=user.pk)[-1]
        advance(tournament_id=both.pk)
        assert (user.entries.count(), both.entrants.count()) == (1, 4 if begun else 3)
        assert user.seats.count() == both.tables.exclude(ending="").count() == int(begun)

    def test_results_count_where_a_tournament_has_been_made_rated(self, user, make_user):
        guest, owner = make_guest(), make_user(is_superuser=True)
        cup = play_out(cup_of(guest, make_user(), by=owner, online=False, rated=False))
        Tournament.objects.filter(pk=cup.pk).update(rated=True)
        assert board() == {}
        merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert user.username in board()

    def test_blocks_hold_both_ways(self, user, make_user):
        guest, pest, victim = make_guest(), make_user(), make_user()
        for blocker, blocked in [(guest, pest), (victim, guest), (guest, user), (user, guest)]:
            block(user_id=blocker.pk, player_id=blocked.pk)
        merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert blocked_either_way(user.pk) == {pest.pk, victim.pk}

    def test_a_recovery_code_and_a_reset_link_bring_things_along_too(self, user):
        (first, by_code), (second, by_link) = new_guest(), new_guest()
        win(first), win(second)
        code = passwords.issue_recovery_code(user=user)
        by_code.post("/accounts/forgot/", {"name": user, "code": code, "new_password": PASSWORD})
        user.refresh_from_db()
        page = by_link.get(passwords.reset_path(user=user), follow=True)
        assert page.context["user"] == second
        by_link.post(page.request["PATH_INFO"], {"password1": PASSWORD, "password2": PASSWORD})
        assert user.copies.count() == 2
        assert by_link.get("/accounts/").context["user"] == user

    def test_nothing_that_a_guest_can_have_is_overlooked(self):
        """A new row that points to a user needs a place in `merge_guest`, or a reason here."""
        moved = {"Seat", "Entrant", "Copy", "Redemption", "Wish", "Deck", "Block", "Report"}
        moved |= {"Award", "FinishedSet"}
        never_a_guests = {"Trade", "Standing", "FormerName", "EmailAddress", "LogEntry"}
        never_a_guests |= {"SeasonStanding", "Tournament", "Authenticator"}
        worthless = {"ApiToken", "Collector"}
        related = {each.related_model.__name__ for each in User._meta.related_objects}
        assert related == moved | never_a_guests | worthless

    @pytest.mark.django_db(transaction=True)
    def test_at_once_with_itself_and_the_same_code_it_gives_one_card(self, user):
        guest, code = make_guest(), new_code(uses=9)
        win(guest, code)
        merges = [lambda: merge_guest(guest_id=guest.pk, user_id=user.pk)] * 2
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
            merge_guest(guest_id=guest.pk, user_id=user.pk)

        assert at_once(start_slowly, sign_in_meanwhile) == [None, None]
        assert user.seats.get().match == starting.tables.get().match

    @pytest.mark.django_db(transaction=True)
    def test_it_waits_for_a_blocked_player_who_is_coming_to_the_guests_table(self, user, make_user):
        guest, pest, is_locked = make_guest(), make_user(), threading.Event()
        table = tables.open_table(user_id=guest.pk)
        block(user_id=guest.pk, player_id=pest.pk)

        @transaction.atomic
        def join_slowly():
            lock_users(pest.pk)
            is_locked.set()
            if connection.vendor == "postgresql":
                until_somebody_waits_for_a_lock()
            with pytest.raises(Refusal, match="not available"):
                tables.join(match_id=table.pk, user_id=pest.pk)

        def sign_in_meanwhile():
            assert is_locked.wait(60)
            merge_guest(guest_id=guest.pk, user_id=user.pk)

        assert at_once(join_slowly, sign_in_meanwhile) == [None, None]
        assert table.seats.get().user == user
