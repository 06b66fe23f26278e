"""What the owner's pages and the log say, and what the code search finds."""

from datetime import UTC, date, datetime

import pytest

from binder.models.batches import Code
from binder.models.cards import Character, Performer
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.services.redemptions import redeem
from tests.support.files import picture, upload

CARD = {"name": "Dagger", "slug": "dagger", "kind": "fighter", "emblem": "rose", "colour": "red"}


@pytest.fixture
def search(admin_client):
    def search(term):
        found = admin_client.get("/admin/binder/code/", {"q": term}).context["cl"].result_list
        return list(map(str, found))

    return search


@pytest.fixture
def correct(admin_client):
    def correct(**form):
        path = f"/admin/binder/code/{Code.objects.get().pk}/correct/"
        [message] = admin_client.post(path, form, follow=True).context["messages"]
        return str(message)

    return correct


@pytest.mark.parametrize("place", [0, 5, 11])
def test_a_code_is_found_with_a_letter_dropped_or_doubled(search, mint, place):
    code, _ = mint(), mint()
    text = code.replace("-", "")
    assert search(text[:place] + text[place + 1 :]) == [code]
    assert search(text[: place + 1] + text[place:]) == [code]


@pytest.mark.parametrize("typed", ["hal", "ail", "haail", "hhail", "haik", "hial"])
def test_the_shortest_word_is_found_through_any_one_slip(search, live, typed):
    live("Hail")
    assert search(typed) == ["Hail"]


def test_a_suspended_fan_is_found_and_said_to_be_suspended(search, correct, user, mint):
    redeem(user_id=user.pk, typed=(code := mint()))
    user.is_active = False
    user.save()
    assert search(user.username) == [code]
    assert correct(give_to=user.username).startswith("fan1 is suspended.")


def test_taking_back_says_whether_the_code_works_again(correct, make_user, mint):
    first, _ = redeem(user_id=make_user().pk, typed=mint())
    correct(give_to=make_user().username)
    assert correct(take_back=Redemption.objects.latest("pk").pk) == (
        "The cards are taken back. The code still does not work, and a fan who enters it is told: "
        "Somebody else has already used that code."
    )
    assert correct(take_back=first.pk) == "The cards are taken back. The code can be used again."


def test_restoring_a_code_that_has_run_out_does_not_say_that_it_works(correct, mint):
    mint(valid_through=date(2001, 1, 1))
    correct(revoked="yes")
    assert "still does not work" in correct(revoked="no")


def test_the_log_gives_an_ability_and_a_picture_in_words(admin_client):
    ability = {"ability_trigger": "grapple", "ability_effect": "lead"}
    admin_client.post("/admin/binder/character/add/", CARD | ability)
    assert "Ability: After any Grapple, you lead." in Deed.objects.first().what
    path = f"/admin/binder/character/{Character.objects.get(slug='dagger').pk}/change/"
    admin_client.post(path, CARD | {"kind": "support", "upload": upload(picture(), "a.jpg")})
    assert Deed.objects.first().what.splitlines()[1:] == [
        "Kind: Fighter → Support",
        "Ability: After any Grapple, you lead. → nothing",
        "Picture: nothing → a picture",
    ]


def test_the_log_gives_a_fencing_cards_rules_in_words(admin_client):
    form = {"name": "Stern", "slug": "stern", "rules_card_type": "director"}
    admin_client.post("/admin/fencing/owncard/add/", form | {"rules_rule1_rule": "straight-red"})
    what = Deed.objects.first().what
    assert ("Rules: Director. " in what, "{" in what) == (True, False)


@pytest.mark.parametrize(
    ("day", "words"), [(9, "May 10"), (10, "on now until May 12"), (12, "on today")]
)
def test_a_missing_card_gives_no_past_date_for_a_faire(fan, make_card, clock, day, words):
    make_card("fool", performer="The Band")
    days = {"first_day": date(2026, 5, 10), "last_day": date(2026, 5, 12)}
    faire = Event.objects.create(name="Faire", slug="faire", time_zone="Pacific/Honolulu", **days)
    faire.performers.add(Performer.objects.get())
    clock.now = datetime(2026, 5, day + 1, 5, tzinfo=UTC)
    assert f"Meet The Band at Faire, {words}<" in fan.get("/binder/").text


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        (
            "Ability: nothing → {'trigger': 'lead', 'effect': 'draw', 'number': 2, 'losing': True}",
            "Ability: nothing → trigger lead, effect draw, number 2, losing<",
        ),
        (
            "Rules: {'type': 'basic-move', 'effects': [{'do': 'draw', 'number': 1}]}",
            "Rules: type basic-move, effects (do draw, number 1)<",
        ),
        ("Motto: {} [sic]", "Motto: {} [sic]"),
    ],
)
def test_an_older_entry_is_shown_without_its_raw_dictionary(admin_client, stored, shown):
    Deed.objects.create(who="Owner", kind="changed", what=f"character “Dagger”\n{stored}")
    assert shown in admin_client.get("/admin/binder/deed/").text
