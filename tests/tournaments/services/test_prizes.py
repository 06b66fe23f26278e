import threading
from collections import Counter
from functools import partial

import pytest
from django.contrib.auth.models import Permission
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from binder.models.cards import Character
from binder.models.collections import Copy, Wish
from binder.models.log import Deed
from binder.services import trades
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.userdata.guest_merge import merge_guest
from games.matches.services import ticks
from tests.support.guests import browser_of
from tests.support.leaderboard_checks import overturn, put_record, turned_round
from tests.support.races import at_once, until_somebody_waits_for_a_lock
from tests.support.tables import arrive
from tests.support.tournament_play import favourite_wins, open_tables, play_out, record_of
from tournaments import tasks
from tournaments.models.prizes import Award, Prize, PrizeCard
from tournaments.models.tournaments import Tournament
from tournaments.services import clones, prizes
from tournaments.services.advance import advance
from tournaments.services.transaction import lock_tournament
from tournaments.signals import places_changed
from tournaments.systems import changes
from tournaments.systems.tournament import standings


@pytest.fixture
def cup(paper_cup, players, crown):
    """Ann has beaten Bob in the final, and won the Crown."""
    cup = paper_cup(players)
    cup.prizes.create(card=crown)
    return play_out(cup)


def holders():
    return dict(Counter(str(copy.owner) for copy in Copy.objects.won()))


def trade_away(owner, to):
    trade = trades.offer(user_id=owner.pk, to=to.username, give=["crown"], take=[])
    trades.accept(user_id=to.pk, trade_id=trade.pk)


def announce_places(cup):
    with transaction.atomic():
        places_changed.send(sender=Tournament, tournament=lock_tournament(cup.pk))


def hand_entry(cup, name, to):
    cup.entrants.filter(name=name).update(user=to)
    announce_places(cup)


def preview(cup, record):
    return prizes.preview_changes(cup, {row.id: row.place for row in standings(record)}, record)


class TestWhoGetsOne:
    @pytest.mark.parametrize(
        ("first", "last", "words", "names"),
        [
            (1, 1, "The winner", ["Ann"]),
            (2, 2, "Place 2", ["Bob"]),
            (1, 3, "The top 3", ["Ann", "Bob", "Cat", "Dan"]),  # Cat and Dan share third place.
            (2, 4, "Places 2 to 4", ["Bob", "Cat", "Dan"]),
            (1, None, "Everyone who finishes", ["Ann", "Bob", "Cat", "Dan"]),
        ],
    )
    def test_all_in_its_places_at_the_end(
        self, paper_cup, players, crown, first, last, words, names
    ):
        cup = paper_cup(players)
        prize = cup.prizes.create(card=crown, from_place=first, to_place=last)
        favourite_wins(open_tables(cup)[0])
        prizes.settle(tournament_id=cup.pk)
        assert holders() == {}
        play_out(cup)
        assert (prize.for_whom, holders()) == (words, dict.fromkeys(names, 1))

    def test_who_drops_out_has_not_finished(self, paper_cup, players, crown):
        cup = paper_cup(players, system="round-robin")
        cup.prizes.create(card=crown, to_place=None)
        put_record(cup, changes.drop(record_of(cup), cup.entrants.get(seed=4).pk))
        play_out(cup)
        assert holders() == {"Ann": 1, "Bob": 1, "Cat": 1}

    def test_nor_has_a_no_show_at_the_last_table(self, make_cup, players, crown, clock):
        cup = make_cup(players[:2])
        cup.prizes.create(card=crown, to_place=None)
        match_id = cup.tables.get().match_id
        arrive(match_id=match_id, user_id=players[1].pk)
        clock.tick(601)
        ticks.advance(match_id=match_id)
        advance(tournament_id=cup.pk)
        assert holders() == {"Bob": 1}

    @pytest.mark.parametrize("system", ["single", "double", "swiss", "round-robin", "pool"])
    def test_nobody_where_nobody_came(self, make_cup, players, crown, clock, system):
        cup = make_cup(players, system=system)
        cup.prizes.create(card=crown, to_place=4)
        clock.tick(601)
        for table in open_tables(cup):
            ticks.advance(match_id=table.match_id)
        advance(tournament_id=cup.pk)
        cup.refresh_from_db()
        assert (cup.status, cup.paused, holders()) == ("running", True, {})

    def test_the_sweep_takes_it_from_one_disqualified_in_last_place(
        self, paper_cup, players, crown, monkeypatch
    ):
        cup = paper_cup(players[:2])
        cup.prizes.create(card=crown, to_place=2)
        play_out(cup)
        put_record(cup, changes.disqualify(record_of(cup), cup.entrants.get(place=2).pk))
        monkeypatch.setattr(tasks.settle_prizes, "delay", tasks.settle_prizes)
        monkeypatch.setattr(tasks.refresh_leaderboard, "delay", tasks.refresh_leaderboard)
        tasks.sweep()
        assert (holders(), list(prizes.unsettled())) == ({"Ann": 1}, [])

    def test_two_prizes_of_one_card_are_two_copies(self, cup, crown):
        cup.prizes.create(card=crown, to_place=2)
        prizes.prizes_edited(tournament_id=cup.pk)
        assert holders() == {"Ann": 2, "Bob": 1}
        overturn(cup)
        assert holders() == {"Ann": 1, "Bob": 2}

    def test_a_walk_ups_waits_for_their_claim(self, paper_cup, players, crown):
        cup = paper_cup(["Wat", players[0]])
        cup.prizes.create(card=crown)
        play_out(cup)
        assert holders() == {}
        assert "Wat (kept until they claim their entry)" in shown(cup)
        hand_entry(cup, "Wat", to=players[1])
        assert holders() == {"Bob": 1}

    @pytest.mark.parametrize("is_traded", [False, True])
    def test_a_wrong_claim_does_not_cost_the_walk_up(self, paper_cup, players, crown, is_traded):
        ann, bob, cat, dan = players
        cup = paper_cup(["Wat", ann])
        cup.prizes.create(card=crown)
        hand_entry(play_out(cup), "Wat", to=bob)
        if is_traded:
            trade_away(bob, to=dan)
        hand_entry(cup, "Wat", to=None)
        hand_entry(cup, "Wat", to=cat)
        assert holders() == {"Cat": 1} | ({"Dan": 1} if is_traded else {})

    def test_a_guests_goes_with_them_to_their_account(self, paper_cup, players, crown):
        guest = make_guest()
        cup = paper_cup([guest, players[0]], rated=False)
        cup.prizes.create(card=crown)
        copy = play_out(cup).entrants.get(place=1).awards.get().copy
        merge_guest(guest_id=guest.pk, user_id=players[1].pk)
        announce_places(cup)
        assert list(players[1].copies.all()) == [copy]

    @pytest.mark.django_db(transaction=True)
    def test_a_guest_who_signs_in_waits_for_a_correction(self, paper_cup, players, crown):
        guest, is_locked = make_guest(), threading.Event()
        cup = paper_cup([guest, players[0]], rated=False)
        cup.prizes.create(card=crown)
        play_out(cup)

        @transaction.atomic
        def correct_slowly():
            lock_tournament(cup.pk)
            is_locked.set()
            if connection.vendor == "postgresql":  # SQLite cannot say who waits for its one lock.
                until_somebody_waits_for_a_lock()
            overturn(cup)

        def sign_in_meanwhile():
            assert is_locked.wait(60)
            merge_guest(guest_id=guest.pk, user_id=players[1].pk)

        assert at_once(correct_slowly, sign_in_meanwhile) == [None, None]
        assert holders() == {"Ann": 1}

    def test_the_winner_can_delete_their_account(self, cup, players):
        players[0].delete()
        announce_places(cup)
        assert (holders(), prizes.organizer_warnings(cup)) == ({}, [])


class TestOnce:
    def test_however_often_it_is_asked_for(self, cup):
        copy = Copy.objects.get()
        announce_places(cup)
        prizes.settle(tournament_id=cup.pk)
        assert Copy.objects.get() == copy

    @pytest.mark.django_db(transaction=True)
    def test_signals_and_sweeps_at_once(self, paper_cup, players, crown):
        cup = play_out(paper_cup(players))
        cup.prizes.create(card=crown, to_place=2)
        calls = [partial(announce_places, cup), partial(tasks.settle_prizes, cup.pk)]
        assert at_once(*calls * 4) == [None] * 8
        assert holders() == {"Ann": 1, "Bob": 1}

    @pytest.mark.django_db(transaction=True)
    def test_a_trade_and_a_correction_at_once(self, cup, players):
        ann, _, cat, _ = players
        offer = trades.offer(user_id=ann.pk, to="Cat", give=["crown"], take=[])
        accept = partial(trades.accept, user_id=cat.pk, trade_id=offer.pk)
        refusal, before = at_once(accept, partial(overturn, cup))
        assert not isinstance(before, Exception)
        assert holders() == ({"Bob": 1} if refusal else {"Bob": 1, "Cat": 1})

    def test_deleting_a_prize_and_adding_it_again_doubles_nothing(self, cup, players, crown):
        trade_away(players[0], to=players[2])
        cup.prizes.all().delete()
        prizes.prizes_edited(tournament_id=cup.pk)
        cup.prizes.create(card=crown)
        prizes.prizes_edited(tournament_id=cup.pk)
        assert (holders(), prizes.organizer_warnings(cup)) == ({"Cat": 1}, [])


class TestCorrections:
    def test_the_card_moves_and_an_undo_moves_it_back(self, cup):
        assert preview(cup, turned_round(record_of(cup))) == [
            "Ann would lose the prize Crown.",
            "Bob would get the prize Crown.",
        ]
        assert (holders(), preview(cup, record_of(cup))) == ({"Ann": 1}, [])
        before = overturn(cup)
        assert holders() == {"Bob": 1}
        put_record(cup, before, undoing=True)
        assert (holders(), Award.objects.count()) == ({"Ann": 1}, 1)

    def test_a_traded_card_stays_and_the_organizer_is_told(self, cup, players):
        trade_away(players[0], to=players[2])
        assert preview(cup, turned_round(record_of(cup))) == [
            "Bob would get the prize Crown.",
            "The prize Crown has left Ann's binder, so it cannot be taken back.",
        ]
        before = overturn(cup)
        announce_places(cup)
        assert holders() == {"Bob": 1, "Cat": 1}
        [note] = prizes.organizer_warnings(cup)
        assert note.startswith("Ann is no longer due the prize Crown")
        assert Deed.objects.filter(about=cup.log_key, what__contains=note).count() == 1

        assert preview(cup, before) == [
            "Bob would lose the prize Crown.",
            "Ann has had the prize Crown already, and would not get another.",
        ]
        put_record(cup, before, undoing=True)
        assert (holders(), prizes.organizer_warnings(cup)) == ({"Cat": 1}, [])

    def test_going_back_and_forth_gives_nobody_a_second(self, cup, players):
        ann, bob, cat, _ = players
        trade_away(ann, to=cat)
        overturn(cup)
        trade_away(bob, to=cat)
        for _ in range(3):
            overturn(cup)
        assert holders() == {"Cat": 2}

    def test_the_winners_own_copy_from_elsewhere_is_left_alone(self, cup, players, crown):
        own = Copy.objects.create(owner=players[0], character=crown, self_reported=True)
        overturn(cup)
        assert list(players[0].copies.all()) == [own]

    def test_a_tournament_that_goes_on_again_has_no_winner_until_it_ends(self, cup):
        assert prizes.preview_changes(cup, {}) == ["Ann would lose the prize Crown."]
        overturn(cup, 0)
        assert (cup.status, holders()) == ("running", {})
        play_out(cup)
        assert holders() == {"Bob": 1}

    def test_a_preview_names_a_walk_up_too(self, paper_cup, crown):
        cup = paper_cup(["Wat", "Will"])
        cup.prizes.create(card=crown)
        assert preview(play_out(cup), turned_round(record_of(cup))) == [
            "Wat would lose the prize Crown.",
            "Will would get the prize Crown.",
        ]


def shown(cup):
    return Client().get(cup.get_absolute_url()).text


class TestShowing:
    def test_the_tournament_names_its_prizes_and_their_winners(self, cup, client):
        assert "Crown, for the winner" in shown(cup)
        assert "Won by Ann" in shown(cup)
        [prize] = client.get(f"/api/v1/tournaments/{cup.slug}/prizes/").json()["results"]
        assert (prize["card"], [one["name"] for one in prize["winners"]]) == ("crown", ["Ann"])

    def test_the_binder_says_where_it_was_won(self, cup, players, client, api_as):
        client.force_login(players[0])
        assert "Won as a prize at Cup" in client.get("/cards/crown/").text
        assert ",1,prize,Cup," in api_as(players[0]).get("/api/v1/binder/export/").text
        [copy] = api_as(players[0]).get("/api/v1/binder/copies/").json()["results"]
        assert (copy["source"], copy["prize_at"]) == ("prize", "Cup")
        trade_away(players[0], to=players[1])
        client.force_login(players[1])
        page = client.get("/cards/crown/").text
        assert "by a trade with Ann" in page
        assert "first won at Cup" in page

    def test_it_grants_a_wish(self, paper_cup, players, crown):
        cup = paper_cup(players[:2])
        cup.prizes.create(card=crown)
        Wish.objects.bulk_create(Wish(user=user, character=crown) for user in players[:2])
        play_out(cup)
        assert Wish.objects.get().user == players[1]


class TestAdmin:
    @pytest.fixture
    def organizer(self, cup, make_user):
        user = make_user("Olga", is_staff=True)
        user.user_permissions.add(Permission.objects.get(codename="organize"))
        cup.organizers.add(user)
        return browser_of(user)

    def save(self, browser, cup, **changes):
        """Post the tournament's page as it is, but for these changes to its prizes."""
        path = f"/admin/tournaments/tournament/{cup.pk}/change/"
        page = browser.get(path).context
        forms = [page["adminform"].form]
        for inline in page["inline_admin_formsets"]:
            forms += [inline.formset.management_form, *inline.formset.forms]
        fields = {field.html_name: field.value() for form in forms for field in form}
        fields = {name: value for name, value in fields.items() if value is not None}
        return browser.post(path, fields | {f"prizes-{k}": v for k, v in changes.items()})

    def test_prizes_edited_after_the_end_follow(self, organizer, cup):
        version = cup.version
        assert self.save(organizer, cup, **{"0-to_place": 2}).status_code == 302
        assert holders() == {"Ann": 1, "Bob": 1}
        assert Tournament.objects.get().version > version
        self.save(organizer, cup, **{"0-DELETE": "on"})
        assert holders() == {}

    def test_an_organizer_offers_only_what_the_owner_allows(self, organizer, cup):
        rare = Character.objects.create(name="Rare", slug="rare")
        assert "valid choice" in self.save(organizer, cup, **{"0-card": rare.pk}).text
        allow = {"card": rare.pk}
        assert organizer.post("/admin/tournaments/prizecard/add/", allow).status_code == 403
        assert not rare.copies.exists()

    def test_a_withdrawn_card_stays_promised_but_goes_no_further(self, organizer, cup, make_cup):
        PrizeCard.objects.all().delete()
        assert self.save(organizer, cup).status_code == 302
        assert "no longer allows Crown" in self.save(organizer, cup, **{"0-to_place": ""}).text
        clones.copy_organizers_and_prizes(source=cup, to=make_cup(0, started=False))
        assert (holders(), Prize.objects.count()) == ({"Ann": 1}, 1)

    def test_the_control_page_tells_of_a_card_that_cannot_come_back(self, organizer, cup, players):
        trade_away(players[0], to=players[2])
        overturn(cup)
        page = organizer.get(reverse("tournaments:control", args=[cup.slug]))
        assert "Ann is no longer due the prize Crown" in page.text
        assert "no longer due" not in organizer.get(cup.get_absolute_url()).text

    def test_places_in_the_wrong_order_are_refused(self, organizer, cup):
        assert "comes before the first" in self.save(organizer, cup, **{"0-from_place": 3}).text
