from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.db import transaction
from django.template import Context, Template

from binder import tasks
from binder.models.collections import Collector, Copy, Wish
from binder.models.sets import CardSet, FinishedSet
from binder.services import code_corrections, collections, finished_sets, trades
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from fmsf_site.userdata.deletion import delete_account
from fmsf_site.userdata.guest_expiry import delete_idle_guests
from fmsf_site.userdata.guest_merge import merge_guest
from tests.support.guests import new_guest
from tests.support.races import at_once


@pytest.fixture
def crown(make_card):
    return make_card("crown")


@pytest.fixture
def arms(crown):
    return CardSet.objects.create(name="Arms", slug="arms", reward=crown)


@pytest.fixture
def cards(make_card, arms):
    return [make_card(slug, card_set=arms) for slug in ["axe", "bow", "club", "dirk"]]


@pytest.fixture
def code_for(event):
    return lambda *cards: mint_batch(event=event, characters=cards, count=1).codes.get()


@pytest.fixture
def catch_up(django_capture_on_commit_callbacks):
    def run():
        with django_capture_on_commit_callbacks(execute=True):
            finished_sets.finish_sets_on_commit()

    return run


def give(giver, taker, *cards):
    slugs = [card.slug for card in cards]
    offer = trades.offer(user_id=giver.pk, to=taker.username, give=slugs, take=[])
    trades.accept(user_id=taker.pk, trade_id=offer.pk)


def rewards(user):
    earned = user.copies.filter(is_reward=True).order_by("pk")
    return list(earned.values_list("character__slug", flat=True))


def news(*redemptions):
    template = Template("{% load finished_sets %}{% finished_sets redemptions %}")
    return template.render(Context({"redemptions": redemptions}))


@pytest.mark.both_databases
class TestTheLastCard:
    def test_by_a_code_finishes_the_set_once(self, user, cards, crown, win):
        Wish.objects.create(user=user, character=crown)
        win(user, *cards[:3], cards[0])
        assert not user.finished_sets.exists()
        win(user, cards[3], *cards)
        assert (user.finished_sets.count(), rewards(user)) == (1, ["crown"])
        assert not user.wishes.exists()

    def test_is_dated_in_its_events_time_zone(self, user, cards, win, clock):
        clock.now = datetime(2030, 6, 2, 3, tzinfo=UTC)
        win(user, *cards)
        assert user.finished_sets.get().finished_on == date(2030, 6, 1)

    def test_from_the_staff(self, user, make_user, cards, code_for):
        code_corrections.give_cards(
            user_id=make_user().pk, code=code_for(*cards), fan_name=user.username
        )
        assert rewards(user) == ["crown"]

    def test_by_a_trade_on_both_sides(self, user, make_user, cards, win):
        other, (axe, bow, club, dirk) = make_user(), cards
        win(user, axe, axe, club, dirk)
        win(other, bow, bow, club, dirk)
        offer = trades.offer(user_id=user.pk, to=other.username, give=["axe"], take=["bow"])
        trades.accept(user_id=other.pk, trade_id=offer.pk)
        assert rewards(user) == rewards(other) == ["crown"]

    def test_is_no_help_if_the_same_trade_takes_another(self, user, make_user, cards, win):
        other = make_user()
        win(user, *cards[:3])
        win(other, cards[3])
        offer = trades.offer(user_id=user.pk, to=other.username, give=["axe"], take=["dirk"])
        trades.accept(user_id=other.pk, trade_id=offer.pk)
        assert not FinishedSet.objects.exists()

    def test_as_a_prize(self, user, cards, win, django_capture_on_commit_callbacks):
        win(user, *cards[:3])
        with django_capture_on_commit_callbacks(execute=True):
            collections.give_prizes(user_ids=[user.pk], card=cards[3], occasion="The Cup")
        assert rewards(user) == ["crown"]

    def test_on_paper_does_not_count(self, user, fan, cards, win, catch_up):
        win(user, *cards[:3])
        collections.set_paper_copies(user_id=user.pk, character=cards[3], count=1)
        win(user, cards[0])
        catch_up()
        assert not user.finished_sets.exists()
        assert "Self-reported cards do not finish a set" in fan.get("/binder/").text

    def test_is_not_needed_while_the_owner_hides_it(self, user, cards, make_card, win, set_site):
        make_card("lunge", kind="fencing", card_set=cards[0].card_set)
        set_site(has_fencing=False)
        win(user, *cards)
        assert rewards(user) == ["crown"]


@pytest.mark.both_databases
class TestTheReward:
    def test_is_not_needed_to_finish_its_own_set(self, user, arms, cards, crown, win):
        arms.characters.add(crown)
        win(user, *cards)
        assert rewards(user) == ["crown"]

    def test_alone_is_no_set(self, user, arms, crown, win, catch_up):
        arms.characters.add(crown)
        win(user, crown)
        catch_up()
        assert not user.finished_sets.exists()

    def test_can_finish_another_set_which_leads_back(self, user, cards, crown, make_card, code_for):
        regalia = CardSet.objects.create(name="Regalia", slug="regalia", reward=cards[0])
        regalia.characters.add(crown, orb := make_card("orb"))
        redemption = redeem(user_id=user.pk, typed=code_for(orb, *cards).text).redemption
        assert rewards(user) == ["crown", "axe"]
        assert "You finished Arms!" in news(redemption)
        assert "You finished Regalia!" in news(redemption)

    def test_reaches_earlier_finishers_once(self, user, make_user, arms, cards, win, catch_up):
        CardSet.objects.update(reward=None)
        win(user, *cards)
        give(user, make_user(), cards[0])
        assert rewards(user) == []
        for reward in [arms.reward, cards[1]]:
            CardSet.objects.filter(pk=arms.pk).update(reward=reward)
            catch_up()
            assert rewards(user) == ["crown"]

    def test_does_not_come_again_once_traded(self, user, make_user, cards, crown, win, catch_up):
        win(user, *cards)
        give(user, make_user(), crown)
        win(user, *cards)
        catch_up()
        assert Copy.objects.filter(character=crown).count() == 1

    def test_says_where_it_came_from(self, user, fan, api, api_as, make_user, cards, crown, win):
        def origin(client):
            [copy] = client.get("/api/v1/binder/copies/", {"card": "crown"}).data["results"]
            return copy["source"], copy["reward_for"], copy["prize_at"]

        win(user, *cards)
        assert "Earned by finishing Arms" in fan.get("/cards/crown/").text
        assert ",reward,Arms," in fan.get("/binder/export.csv").text
        assert origin(api) == ("reward", "Arms", None)
        give(user, other := make_user(), crown)
        assert origin(api_as(other)) == ("trade", "Arms", None)


@pytest.mark.both_databases
class TestPassingCardsOn:
    def test_a_whole_set_is_dated_but_earns_nothing(self, user, make_user, client, cards, win):
        win(user, *cards)
        give(user, other := make_user(), *cards)
        assert (other.finished_sets.count(), rewards(other)) == (1, [])
        client.force_login(other)
        assert "have finished it for another fan" in client.get("/binder/").text
        win(other, cards[0])
        assert rewards(other) == []
        win(other, cards[1])
        assert rewards(other) == ["crown"]
        assert "have finished it for another fan" not in client.get("/binder/").text

    def test_nor_before_the_reward_is_chosen(self, user, make_user, arms, cards, win, catch_up):
        CardSet.objects.update(reward=None)
        win(user, *cards)
        give(user, other := make_user(), *cards)
        arms.save()
        catch_up()
        assert (rewards(user), rewards(other)) == (["crown"], [])

    def test_a_finishers_spares_are_as_good_as_new(self, user, make_user, cards, win):
        win(user, *cards[:3], *cards, cards[3])
        give(user, other := make_user(), *cards)
        assert rewards(other) == ["crown"]


class TestAfterwards:
    def test_the_date_outlasts_a_growing_set(self, user, fan, api, arms, cards, make_card, win):
        win(user, *cards)
        make_card("epee", card_set=arms)
        day, page = user.finished_sets.get().finished_on, fan.get("/binder/").text
        assert f"Finished on {day:%B} {day.day}, {day.year}" in page
        assert "4 of 5" in page
        progress = api.get("/api/v1/binder/sets/").data["results"][0]
        assert (progress["finished_on"], progress["reward_given"]) == (day.isoformat(), "crown")

    def test_a_card_taken_back_leaves_the_date_and_reward(self, user, cards, code_for):
        code = code_for(*cards)
        redemption = redeem(user_id=user.pk, typed=code.text).redemption
        code_corrections.take_back(user_id=user.pk, code=code, redemption_id=redemption.pk)
        assert (user.finished_sets.count(), rewards(user)) == (1, ["crown"])

    def test_a_shared_binder_gives_no_date(self, user, client, cards, win):
        win(user, *cards)
        collections.set_sharing(user_id=user.pk, sharing=True)
        page = client.get(Collector.objects.get().get_absolute_url()).text
        assert ">Finished<" in page
        assert "Finished on" not in page

    def test_only_the_finishing_code_tells_the_news(self, user, cards, code_for):
        first, last, spare = (
            redeem(user_id=user.pk, typed=code_for(*some).text).redemption
            for some in (cards[:3], cards[3:], cards[:1])
        )
        assert "finished" not in news(first, spare)
        assert "You finished Arms!" in news(last)
        assert "/cards/crown/" in news(last)

    @pytest.mark.both_databases
    def test_deleting_the_set_or_the_account(self, user, make_user, arms, cards, win):
        win(user, *cards)
        win(other := make_user(), *cards)
        delete_account(user_id=other.pk, by=other.pk)
        assert FinishedSet.objects.get().user == user
        arms.delete()
        assert (user.copies.count(), rewards(user)) == (5, ["crown"])


@pytest.mark.both_databases
class TestAGuestSignsIn:
    @pytest.fixture
    def guest(self, db):
        return new_guest()[0]

    def test_two_halves_make_a_set(self, user, guest, cards, win):
        win(user, *cards[:2])
        win(guest, *cards[2:])
        merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert rewards(user) == ["crown"]

    def test_their_set_comes_along(self, user, guest, cards, win):
        win(guest, *cards)
        merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert (str(user.finished_sets.get().reward), rewards(user)) == ("Crown", ["crown"])

    def test_two_sets_keep_the_first_date_and_one_reward(self, user, guest, cards, win, clock):
        win(guest, *cards)
        day = guest.finished_sets.get().finished_on
        clock.tick(3 * 24 * 3600)
        win(user, *cards)
        notices = merge_guest(guest_id=guest.pk, user_id=user.pk)
        assert (user.finished_sets.get().finished_on, rewards(user)) == (day, ["crown"])
        assert "You brought 4 cards" in notices[0]
        assert "count once: Crown" in notices[1]


@pytest.mark.both_databases
def test_a_set_edited_card_by_card_is_left_for_an_hour(user, arms, event, make_card, win, clock):
    axe, bow = make_card("axe"), make_card("bow")
    win(user, axe)
    day = event.day_at(clock.now)
    clock.now += timedelta(days=5)
    for card in (axe, bow):
        card.card_set = arms
        card.save()
        tasks.tidy()
        assert not user.finished_sets.exists()
    clock.now += timedelta(days=5)
    bow.delete()
    tasks.tidy()
    assert not user.finished_sets.exists()
    clock.now += finished_sets.EDITING_TIME
    tasks.tidy()
    assert (user.finished_sets.get().finished_on, rewards(user)) == (day, ["crown"])


@pytest.mark.both_databases
def test_a_deleted_guests_reward_goes_as_their_slip_comes_back(
    client, user, cards, crown, code_for, clock
):
    code = code_for(*cards).text
    assert "You finished Arms!" in client.post(f"/r/{code}", {"code": code}, follow=True).text
    clock.now += timedelta(days=500)
    delete_idle_guests()
    redeem(user_id=user.pk, typed=code)
    assert Copy.objects.get(character=crown).owner == FinishedSet.objects.get().user == user


def test_the_starter_set_is_never_finished(user, win, catch_up):
    win(user, *CardSet.objects.get(slug="starter").characters.all())
    catch_up()
    assert not user.finished_sets.exists()


def test_a_card_that_finishes_nothing_costs_two_queries(user, cards, django_assert_num_queries):
    finished_sets.finish_sets(user_id=user.pk, card_ids=[cards[0].pk])  # Reads the settings.
    with django_assert_num_queries(2):
        finished_sets.finish_sets(user_id=user.pk, card_ids=[cards[0].pk])


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_codes_and_sweeps_at_once_give_one_reward(user, cards, code_for):
    calls = [partial(redeem, user_id=user.pk, typed=code_for(card).text) for card in cards * 2]
    sweep = transaction.atomic(finished_sets.finish_sets_on_commit)
    outcomes = at_once(*calls, sweep, sweep)
    assert [it for it in outcomes if isinstance(it, Exception)] == []
    assert (user.finished_sets.count(), rewards(user)) == (1, ["crown"])


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_sweeps_at_once_give_a_late_reward_once(user, arms, cards, win):
    CardSet.objects.update(reward=None)
    win(user, *cards)
    arms.save()
    assert at_once(*[finished_sets.sweep] * 6) == [None] * 6
    assert rewards(user) == ["crown"]
