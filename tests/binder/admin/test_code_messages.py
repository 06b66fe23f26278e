"""What the admin's code search finds, and what it says after a correction."""

from datetime import date

import pytest

from binder.models.batches import Code
from binder.models.redemptions import Redemption
from binder.services.redemptions import redeem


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
def test_the_shortest_word_is_found_through_any_one_typo(search, live, typed):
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
