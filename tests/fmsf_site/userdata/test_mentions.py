"""Deleting an account takes its name from the log, and leaves whatever else is spelt like it."""

import pytest

from binder.models.batches import Code
from binder.models.cards import Character
from binder.models.log import Deed
from binder.services import code_corrections, redemptions, trades
from fmsf_site.accounts.services import moderation
from fmsf_site.userdata import deletion
from tests.support.guests import browser_of, new_code
from tests.support.organizer_forms import send, settings_of
from tests.support.tournament_play import play_out
from tests.support.user_history import cup_of
from tournaments.models.prizes import Prize
from tournaments.models.tables import Correction
from tournaments.models.tournaments import Tournament
from tournaments.services import permissions, proposals, roster
from tournaments.services.corrections import CorrectResult


@pytest.fixture
def owner(make_user):
    return make_user("Owner", is_staff=True, is_superuser=True)


def log():
    return list(Deed.objects.order_by("pk").values_list("what", flat=True))


def delete(user):
    """The log afterwards, with * for the mark."""
    mark = f"Former player {user.pk}"
    deletion.delete_account(user_id=user.pk, by=user.pk)
    return [what.replace(mark, "*") for what in log()[:-1]]


@pytest.mark.parametrize("renamed", ["nobody", "the fan", "the card"])
def test_a_card_keeps_its_name(make_user, owner, renamed):
    robin, code = make_user("Robin"), Code.objects.get(text=new_code("robin").replace("-", ""))
    code_corrections.give_cards(user_id=owner.pk, code=code, fan_name="Robin")
    code_corrections.take_back(user_id=owner.pk, code=code, redemption_id=code.redemptions.get().pk)
    redemptions.redeem(user_id=robin.pk, typed=code.text)
    gift = trades.offer(user_id=robin.pk, to="Owner", give=["robin"], take=[])
    trades.accept(user_id=owner.pk, trade_id=gift.pk)
    browser_of(owner).post("/admin/binder/performer/add/", {"name": "Robin"})
    if renamed == "the fan":
        moderation.rename(user_id=owner.pk, player_id=robin.pk, name="Marian")
    elif renamed == "the card":
        Character.objects.filter(slug="robin").update(name="Marian")
    before = log()
    assert "“Robin”" in before[4]
    assert delete(robin) == [
        before[0].removesuffix("Robin") + "*",
        before[1].removesuffix("Robin") + "*",
        before[2],
        "nothing to * for Robin",
        before[4],
        *["* to *"] * (renamed == "the fan"),
    ]


@pytest.mark.parametrize("name", ["the", "organizer", "to", "reports", "राम"])
def test_the_logs_own_words_stay(make_user, owner, name):
    fan, other = make_user(name), make_user("रामा")
    for player in (other, fan):
        who = {"user_id": owner.pk, "player_id": player.pk}
        moderation.report(**who, reason="rude")
        moderation.dismiss(**who)
        permissions.appoint(**who)
    moderation.rename(user_id=owner.pk, player_id=other.pk, name="Marian")
    assert delete(fan) == [
        *["the reports of रामा", "रामा is an organizer", "the reports of *", "* is an organizer"],
        "रामा to Marian",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Cup", "Herald", "Final", "The", "result", "prize", "1", "robin"])
def test_a_tournaments_title_prizes_and_words_stay(make_user, owner, name):
    def history_after(name):
        fan = make_user(name)
        walk_ups = [roster.WalkUp("Bo")]
        cup = cup_of(fan, walk_ups=walk_ups, by=owner, online=False, system="single", rated=False)
        card, _ = Character.objects.get_or_create(slug="herald", name="Herald")
        Prize.objects.create(tournament=cup, card=card, to_place=1)
        table = play_out(cup).tables.get()
        for _ in range(2):
            loser = table.sides.get(won=False).entrant_id
            proposals.apply(CorrectResult(table.pk, [loser]), tournament_id=cup.pk, by=owner.pk)
        Tournament.objects.filter(pk=cup.pk).update(name="Renamed")
        delete(fan)
        entries = Deed.objects.filter(about=cup.log_key).values_list("what", flat=True)
        words = Correction.objects.filter(table=table).values_list("words", flat=True)
        return sorted(text.replace(f"player {fan.pk}", "player") for text in [*entries, *words])

    expected = history_after("Zephyr")
    assert "Cup: gave the prize Herald to Former player" in expected
    assert "Zephyr" not in str(expected)
    assert history_after(name) == expected


def test_an_organizer_goes_from_a_tournaments_settings_and_its_description_stays(make_user, owner):
    robin, cup = make_user("Robin"), cup_of(by=owner, started=False)
    permissions.appoint(user_id=owner.pk, player_id=robin.pk)
    send(browser_of(owner), settings_of(cup), run_by="Robin", description="Win a Robin")
    lines = delete(robin)[1].splitlines()
    assert {"Run by: nothing → *", "Description: nothing → Win a Robin"} <= set(lines)
