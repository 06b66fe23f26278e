"""Finding a code in the admin, and correcting it."""

from datetime import date

import pytest
from django.contrib.auth.models import Permission

from binder.models.batches import Code
from binder.models.collections import Copy
from binder.models.log import Deed
from binder.services import trades
from binder.services.redemptions import redeem


@pytest.fixture
def correct(admin_client):
    def correct(**form):
        path = f"/admin/binder/code/{Code.objects.earliest('pk').pk}/correct/"
        return admin_client.post(path, form, follow=True).text

    return correct


class TestLookingUp:
    def test_a_code_is_found_through_a_typo_or_by_its_fan(self, admin_client, make_user, mint):
        code, other = mint(), mint()
        redeem(user_id=make_user("Robin").pk, typed=code)
        for term in [code[:5] + "U" + code[6:], "robin", f"https://x.org/r/{code}"]:
            page = admin_client.get("/admin/binder/code/", {"q": term}).text
            assert (f">{code}<" in page, other in page) == (True, False)
            assert "already used" in page

    @pytest.mark.parametrize("typo", ["huzzah for zoey", "hazzah for zoe", "huzzah fro zoe"])
    def test_a_word_is_found_through_a_typo_too(self, admin_client, live, typo):
        live("Huzzah for Zoë")
        assert "Huzzah for Zoë" in admin_client.get("/admin/binder/code/", {"q": typo}).text

    def test_a_code_that_has_run_out_is_given_to_its_fan_once(self, correct, user, mint):
        code = mint(valid_through=date(2001, 1, 1))
        correct(give_to=user.username.upper())
        assert str(Deed.objects.first()) == f"admin corrected {code}: gave The Duellist to fan1"
        assert "already redeemed" in correct(give_to=user.username)
        assert "Nobody here has that name" in correct(give_to="nobody\0")
        assert Copy.objects.get().owner == user

    def test_a_code_that_went_to_the_wrong_fan_is_taken_back_and_works_again(
        self, correct, make_user, mint
    ):
        code, wrong, right = mint(), make_user(), make_user()
        redemption, _ = redeem(user_id=wrong.pk, typed=code)
        correct(take_back=redemption.pk)
        assert (
            str(Deed.objects.first())
            == f"admin corrected {code}: took The Duellist back from {wrong}"
        )
        assert "taken back already" in correct(take_back=redemption.pk)
        redeem(user_id=right.pk, typed=code)
        assert Copy.objects.get().owner == right

    def test_a_card_that_was_traded_on_stays_with_its_new_owner(self, correct, make_user, mint):
        first, second = make_user(), make_user()
        redemption, _ = redeem(user_id=first.pk, typed=mint())
        gift = trades.offer(user_id=first.pk, to=second.username, give=["duellist"], take=[])
        trades.accept(user_id=second.pk, trade_id=gift.pk)
        assert "traded on" in correct(take_back=redemption.pk)
        assert Copy.objects.get().owner == second

    def test_one_code_is_withdrawn_and_restored(self, correct, api, mint):
        code = mint()
        for revoked, status in [("yes", 410), ("no", 201)]:
            correct(revoked=revoked)
            assert api.post("/api/v1/redemptions/", {"code": code}).status_code == status

    def test_staff_who_may_only_look_cannot_correct(self, client, make_user, mint):
        mint()
        helper = make_user(is_staff=True)
        helper.user_permissions.add(Permission.objects.get(codename="view_code"))
        client.force_login(helper)
        path = f"/admin/binder/code/{Code.objects.get().pk}"
        assert "Put it right" not in client.get(f"{path}/change/").text
        assert client.post(f"{path}/correct/", {"give_to": helper.username}).status_code == 403
