from itertools import product

import pytest
from django.test import Client

from binder.models.collections import Copy
from binder.models.log import Deed
from binder.models.trades import Trade
from binder.services import log, redemptions, trades
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import moderation
from fmsf_site.core.errors import NotFound, Refusal
from fmsf_site.userdata import deletion
from games.matches.services.tables import open_table
from games.models import Dismissal
from games.profiles.totals import update_totals
from tests.support.guests import browser_of, new_code, new_guest, sign_in
from tests.support.leaderboard_checks import every_line, every_line_afresh, rated_results
from tests.support.player_stats import check_stats
from tests.support.races import at_once, while_held
from tests.support.site import PASSWORD
from tests.support.tables import Table
from tests.support.tournament_play import check_rows_agree_with_record, open_tables, play_out
from tests.support.two_factor import app_code, with_two_steps
from tests.support.user_history import (
    NAME,
    TRACES,
    cup_of,
    every_row,
    live_a_life,
    resigned,
    tables_holding,
)
from tournaments.models.tournaments import Tournament
from tournaments.services import advance, roster
from tournaments.services.ratings import rating_updates
from tournaments.services.transaction import lock_tournament

PAGE, API, USERS = "/accounts/delete/", "/api/v1/account/delete/", "/admin/accounts/user/"
SURE = {"for_good": "on", "password": PASSWORD}


@pytest.fixture
def life(make_user):
    return live_a_life(make_user)


@pytest.fixture
def owner(make_user):
    return make_user("Owner", is_staff=True, is_superuser=True)


def delete(user):
    deletion.delete_account(user_id=user.pk, by=user.pk)


def exists(user):
    return User.objects.filter(pk=user.pk).exists()


def ratings(lines, *users):
    """Without ranks, which close up."""
    all_time, by_season = lines
    ids = {user.pk for user in users}
    return (
        [(user, *rest) for user, _, *rest in all_time if user in ids],
        [(season, user, *rest) for season, user, _, *rest in by_season if user in ids],
    )


class TestWhatGoes:
    @pytest.mark.both_databases
    @pytest.mark.slow
    @pytest.mark.parametrize("road", ["page", "api", "admin", "admin's list"])
    def test_no_table_holds_the_name_or_the_address(self, life, api_as, road):
        assert tables_holding(*TRACES) >= {
            *["accounts.FormerName", "accounts.Report", "account.EmailAddress", "admin.LogEntry"],
            *["binder.Deed", "games.Seat", "tournaments.Entrant", "tournaments.Correction"],
            "a session's contents",
        }
        sure = {"post": "yes", "action": "delete_selected", "_selected_action": life.hero.pk}
        if road == "page":
            assert "is deleted" in life.phone.post(PAGE, SURE, follow=True).text
        elif road == "api":
            assert api_as(life.hero).post(API, {"password": PASSWORD}).status_code == 204
        else:
            path = USERS + (f"{life.hero.pk}/delete/" if road == "admin" else "")
            assert browser_of(life.owner).post(path, sure).status_code == 302

        assert tables_holding(*TRACES) == set()
        assert life.phone.get("/accounts/").status_code == 302
        headers = {"Authorization": f"Token {life.token}"}
        assert Client().get("/api/v1/binder/", headers=headers).status_code == 401
        assert Dismissal.objects.filter(user_id=life.hero.pk).exists()
        assert "do not go together" in sign_in(Client(), NAME).text

    def test_the_log_keeps_every_entry_and_all_that_is_not_their_name(self, make_user, owner):
        log.record(user_id=owner.pk, kind="added", what="Character “Robin”")
        robin = make_user("Robin")
        for other in ("Robina", "Robin Hood"):
            moderation.suspend(user_id=owner.pk, player_id=make_user(other).pk)
        redemptions.redeem(user_id=robin.pk, typed=new_code("robin"))
        cup_of(walk_ups=[roster.WalkUp("Robin")], by=owner, started=False)
        before = list(Deed.objects.order_by("pk").values_list("what", flat=True))
        delete(robin)
        *after, last = Deed.objects.order_by("pk")
        assert [deed.what for deed in after] == before
        assert str(last) == "{0} deleted the account of {0}".format(f"Former player {robin.pk}")

    def test_a_guest_needs_no_password(self, db):
        guest, phone = new_guest()
        redemptions.redeem(user_id=guest.pk, typed=new_code())
        assert "who has 1 card" in phone.get(PAGE).text
        phone.post(PAGE, {})
        assert exists(guest)
        phone.post(PAGE, {"for_good": "on"})
        assert tables_holding(guest.username) == set()

    def test_a_failure_half_way_changes_nothing(self, life, monkeypatch):
        Table.seating([life.hero, life.ann])
        cup_of(life.hero, life.bob, by=life.owner)
        before = list(every_row())
        monkeypatch.setattr(deletion, "close_sockets", lambda **_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            delete(life.hero)
        assert list(every_row()) == before


class TestWhatStays:
    def test_other_peoples_results_cards_and_ratings(self, life, api_as, monkeypatch):
        ann, client = api_as(life.ann), browser_of(life.ann)
        record = ann.get(f"/api/v1/matches/{life.won.id}/record/").json()
        places = list(life.cup.entrants.values_list("pk", "place"))
        cards = list(life.ann.copies.values())
        rating_updates.mark_stale(game="fmsf")
        rated = ratings(every_line(), life.ann, life.bob)
        assert len(rated[0]) == 2

        delete(life.hero)

        assert ratings(every_line_afresh(monkeypatch), life.ann, life.bob) == rated
        assert ann.get(f"/api/v1/matches/{life.won.id}/record/").json() == record
        assert list(life.cup.entrants.values_list("pk", "place")) == places
        assert list(life.ann.copies.values()) == cards
        assert Trade.objects.get(pk=life.offer.pk).status == "withdrawn"
        for path in [
            f"/players/{life.ann.pk}/",
            f"{life.cup.get_absolute_url()}?tab=standings",
            f"/api/v1/matches/{life.won.id}/replay/",
            life.offer.get_absolute_url(),
        ]:
            assert "former player" in client.get(path).text.lower(), path
        assert ann.post("/api/v1/redemptions/", {"code": life.code}).json()["error"] == "used"

    @pytest.mark.both_databases
    @pytest.mark.slow
    def test_totals_and_boards_that_were_kept_up_go_on_rightly(self, life, clock, monkeypatch):
        resigned(life.ann, life.hero, private=True)
        for player in (life.hero, life.ann, life.bob):
            update_totals(player.pk)
        every_line()
        resigned(life.bob, life.hero, rated=True)  # In nobody's totals yet.
        delete(life.hero)
        every_line()
        clock.tick(1)
        resigned(life.ann, life.bob, rated=True)
        assert every_line() == every_line_afresh(monkeypatch)
        for player, viewer in product([life.ann, life.bob], [None, life.ann]):
            check_stats(player, viewer)

    def test_two_deleted_accounts_stay_two_players(self, make_user, monkeypatch):
        one, other, ann = make_user(), make_user(), make_user()
        for loser, winner in [(one, other), (one, other), (ann, one), (other, ann)]:
            resigned(loser, winner, rated=True)
        before = ratings(every_line_afresh(monkeypatch), ann)
        delete(one)
        delete(other)
        assert ratings(every_line_afresh(monkeypatch), ann) == before != ([], [])

    def test_a_guests_results_do_not_begin_to_count(self, user, owner):
        guest, _ = new_guest()
        cup = play_out(cup_of(guest, user, by=owner, online=False, rated=False))
        Tournament.objects.filter(pk=cup.pk).update(rated=True)
        delete(guest)
        assert rated_results("fmsf") == []

    def test_tables_go_on(self, user, make_user):
        ann, bob = make_user(), make_user()
        waiting = Table(open_table(user_id=user.pk).pk)
        duel, melee = Table.seating([user, ann]), Table.seating([user, ann, bob])
        for table in (duel, melee):
            table.until_moved(0)
        delete(user)
        assert (waiting.match.status, duel.match.winners) == ("closed", [1])
        seat = melee.match.seats.get(number=0)
        assert (melee.match.status, seat.bot, str(seat)) == ("playing", "easy", "Former player")

    @pytest.mark.parametrize("online", [False, True])
    @pytest.mark.parametrize("system", Tournament.System.values)
    def test_a_tournament_finishes(self, user, make_user, owner, system, online):
        others = [make_user() for _ in range(3)]
        cup = cup_of(user, *others, by=owner, system=system, online=online)
        entry = cup.entrants.get(user=user)
        delete(user)
        while tables := open_tables(cup):
            assert not tables[0].sides.filter(entrant=entry).exists()
            advance.award_table(side=tables[0].sides.first())
        check_rows_agree_with_record(cup)
        assert Tournament.objects.get(pk=cup.pk).status == "finished"

    def test_their_place_goes_to_the_waiting_list(self, user, make_user, owner):
        cup = cup_of(user, make_user(), make_user(), by=owner, cap=2, started=False)
        delete(user)
        assert [entrant.status for entrant in cup.entrants.all()] == ["entered"] * 2


class TestWhoMay:
    def test_guessing_the_password_is_limited_as_at_signing_in(self, user, api):
        phone = browser_of(user)
        for _ in range(10):
            page = phone.post(PAGE, SURE | {"password": "a guess"})
            assert "not your password" in page.text
            assert api.post(API, {}).json()["error"] == "wrong-password"
        assert api.post(API, {"password": PASSWORD}).status_code == 429
        assert "Too many wrong tries" in phone.post(PAGE, SURE).text
        phone.post("/accounts/logout/")
        assert "Too many wrong tries" in sign_in(phone, user.username).text
        assert exists(user)

    def test_it_takes_the_second_step_too(self, user, api):
        with_two_steps(user)
        assert api.post(API, {"password": PASSWORD}).json()["error"] == "wrong-code"
        browser_of(user).post(PAGE, SURE)
        assert exists(user)
        browser_of(user).post(PAGE, SURE | {"code": app_code()})
        assert not exists(user)

    def test_the_last_owner_stays(self, owner, make_user, api_as):
        other = make_user(is_staff=True, is_superuser=True, is_active=False)
        assert "only owner" in browser_of(owner).post(PAGE, SURE).text
        assert api_as(owner).post(API, {"password": PASSWORD}).json()["error"] == "last-owner"
        moderation.reinstate(user_id=owner.pk, player_id=other.pk)
        browser_of(owner).post(PAGE, SURE)
        assert not exists(owner)

    def test_the_admin_explains_and_deletes_all_that_are_ticked_or_none(self, user, make_user):
        owner = make_user(is_staff=True, is_superuser=True)
        client = browser_of(owner)
        ticked = {"action": "delete_selected", "_selected_action": [user.pk, owner.pk]}
        assert "used codes stay used" in client.post(USERS, ticked).text
        assert "used codes stay used" in client.get(f"{USERS}{user.pk}/delete/").text
        for path in (USERS, f"{USERS}{owner.pk}/delete/"):
            assert (
                "Nothing was saved" in client.post(path, ticked | {"post": "y"}, follow=True).text
            )
        assert exists(user)
        assert exists(owner)


@pytest.mark.django_db(transaction=True)
class TestRaces:
    def test_two_owners_cannot_both_go(self, make_user):
        owners = [make_user(is_staff=True, is_superuser=True) for _ in range(2)]
        outcomes = while_held(lambda: (yield delete(owners[0])), lambda: delete(owners[1]))
        assert (outcomes[0], outcomes[1].code) == (None, "last-owner")

    def test_sent_twice_it_is_done_once(self, user):
        outcomes = at_once(*[lambda: delete(user)] * 2)
        assert {type(outcome) for outcome in outcomes} == {type(None), NotFound}
        assert Deed.objects.count() == 1

    @pytest.mark.parametrize("deleted_first", [False, True])
    def test_a_trade_goes_through_whole_or_not_at_all(self, make_user, deleted_first):
        giver, taker = make_user("Giver"), make_user()
        redemptions.redeem(user_id=giver.pk, typed=new_code())
        trade = trades.offer(user_id=giver.pk, to=taker.username, give=["duellist"], take=[])
        steps = [lambda: trades.accept(user_id=taker.pk, trade_id=trade.pk), lambda: delete(giver)]
        first, second = reversed(steps) if deleted_first else steps
        outcomes = while_held(lambda: (yield first()), second)
        assert outcomes[0] is None
        assert isinstance(outcomes[1], Refusal) if deleted_first else outcomes[1] is None
        assert Copy.objects.count() == taker.copies.count() == (not deleted_first)
        assert tables_holding("Giver") == set()

    def test_an_offer_to_them_is_refused(self, user, make_user):
        giver = make_user()
        redemptions.redeem(user_id=giver.pk, typed=new_code())
        offer = {"user_id": giver.pk, "to": user.username, "give": ["duellist"], "take": []}
        outcomes = while_held(lambda: (yield delete(user)), lambda: trades.offer(**offer))
        assert (outcomes[0], outcomes[1].code) == (None, "not-found")

    @pytest.mark.parametrize("deleted_first", [False, True])
    def test_a_code_is_spent_only_on_an_account_that_is_there(self, make_user, deleted_first):
        fan, code = make_user("Fanny"), new_code()
        steps = [lambda: redemptions.redeem(user_id=fan.pk, typed=code), lambda: delete(fan)]
        first, second = reversed(steps) if deleted_first else steps
        outcomes = while_held(lambda: (yield first()), second)
        assert outcomes[0] is None
        assert isinstance(outcomes[1], Refusal) if deleted_first else outcomes[1] is None
        assert (redemptions.works_now(code), tables_holding("Fanny")) == (deleted_first, set())

    def test_it_waits_for_a_round_that_is_seating_them(self, user, make_user, owner):
        cup = cup_of(user, make_user(), by=owner, started=False)

        def start_slowly():
            yield lock_tournament(cup.pk)
            advance.start_now(tournament_id=cup.pk)

        assert while_held(start_slowly, lambda: delete(user)) == [None, None]
        assert Tournament.objects.get(pk=cup.pk).status == "finished"
