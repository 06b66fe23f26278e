"""Putting a code right, the charts, and the log."""

from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import Permission

from binder.models.batches import Batch, Code
from binder.models.collections import Copy
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.presenters import redemption_charts
from binder.services import trades
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem


@pytest.fixture
def correct(admin_client):
    def correct(**form):
        path = f"/admin/binder/code/{Code.objects.earliest('pk').pk}/correct/"
        return admin_client.post(path, form, follow=True).text

    return correct


def last_deed():
    return str(Deed.objects.first())


class TestLookingUp:
    def test_a_code_is_found_through_a_slip_or_by_its_fan(self, admin_client, make_user, mint):
        code, other = mint(), mint()
        redeem(user_id=make_user("Robin").pk, typed=code)
        for term in [code[:5] + "U" + code[6:], "robin", f"https://x.org/r/{code}"]:
            page = admin_client.get("/admin/binder/code/", {"q": term}).text
            assert (f">{code}<" in page, other in page) == (True, False)
            assert "already used" in page

    @pytest.mark.parametrize("slip", ["huzzah for zoey", "hazzah for zoe", "huzzah fro zoe"])
    def test_a_word_is_found_through_a_slip_too(self, admin_client, live, slip):
        live("Huzzah for Zoë")
        assert "Huzzah for Zoë" in admin_client.get("/admin/binder/code/", {"q": slip}).text

    def test_a_code_that_has_run_out_is_given_to_its_fan_once(self, correct, user, mint):
        code = mint(valid_through=date(2001, 1, 1))
        correct(give_to=user.username.upper())
        assert last_deed() == f"admin corrected {code}: gave The Duellist to fan1"
        assert "already redeemed" in correct(give_to=user.username)
        assert "Nobody here has that name" in correct(give_to="nobody\0")
        assert Copy.objects.get().owner == user

    def test_a_code_that_went_to_the_wrong_fan_is_taken_back_and_works_again(
        self, correct, make_user, mint
    ):
        code, wrong, right = mint(), make_user(), make_user()
        redemption, _ = redeem(user_id=wrong.pk, typed=code)
        correct(take_back=redemption.pk)
        assert last_deed() == f"admin corrected {code}: took The Duellist back from {wrong}"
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


def test_a_lost_batch_is_revoked_from_the_list(admin_client, api, mint):
    code = mint()
    action = {"action": "revoke", "_selected_action": Batch.objects.get().pk}
    admin_client.post("/admin/binder/batch/", action)
    assert api.post("/api/v1/redemptions/", {"code": code}).data["error"] == "revoked"
    assert "Revoked: no → yes" in last_deed()


def test_a_batch_whose_days_are_past_says_so_before_it_is_printed(admin_client, card, event):
    form = {"event": event.pk, "characters": [card.pk], "count": 1, "uses": 1}
    page = admin_client.post(
        "/admin/binder/batch/add/", {**form, "valid_through": "2001-01-01"}, follow=True
    )
    assert "last day has passed" in page.text


def test_a_pack_cannot_draw_more_cards_than_it_has(admin_client, card, event):
    form = {"event": event.pk, "characters": [card.pk], "count": 1, "uses": 1, "pack_size": 2}
    assert "more than the 1" in admin_client.post("/admin/binder/batch/add/", form).text


def test_the_charts_count_by_event_card_and_local_day_and_follow_the_filters(
    admin_client, make_user, make_card, card, event, clock
):
    tokyo = Event.objects.create(name="Tokyo", slug="tokyo", time_zone="Asia/Tokyo")
    clock.now = datetime(2026, 5, 11, 3, tzinfo=UTC)
    for where, cards, fans in [(event, [card, make_card("fool")], 2), (tokyo, [card], 1)]:
        for code in mint_batch(event=where, characters=cards, count=fans).codes.all():
            redeem(user_id=make_user().pk, typed=code.text)

    def charts(**filters):
        page = admin_client.get("/admin/binder/redemption/", filters)
        return {title: dict(bars) for title, bars, _ in page.context["charts"]}

    assert charts() == {
        "By event": {"Spring Faire": 2, "Tokyo": 1},
        "By card": {"The Duellist": 3, "Fool": 2},
        "By day": {date(2026, 5, 10): 2, date(2026, 5, 11): 1},
    }
    assert charts(code__batch__event__id__exact=tokyo.pk)["By card"] == {"The Duellist": 1}
    assert charts(code__batch__event__id__exact=10**30) == {}


def test_the_charts_stay_right_where_earlier_counts_are_remembered(
    admin_client, make_user, mint, monkeypatch
):
    def charted():
        charts = admin_client.get("/admin/binder/redemption/").context["charts"]
        return [sum(bar.number for bar in bars) for _, bars, _ in charts]

    monkeypatch.setattr(redemption_charts, "MAX_UNCACHED", 2)
    code = mint(uses=5)
    for so_far in range(1, 6):
        redeem(user_id=make_user().pk, typed=code)
        assert charted() == [so_far] * 3
    Redemption.objects.earliest("pk").copies.all().delete()
    Redemption.objects.earliest("pk").delete()
    assert charted() == [4] * 3


class TestLog:
    def test_it_says_who_changed_what_from_what_to_what(self, admin_client, mint):
        mint()
        batch = Batch.objects.get()
        form = {"uses": 5, "grace_hours": "", "revoked": "on"}
        admin_client.post(f"/admin/binder/batch/{batch.pk}/change/", form)
        assert last_deed().splitlines() == [
            f"admin changed batch of codes “{batch}”",
            "Uses: 1 → 5",
            "Grace period: 48 → 0",
            "Revoked: no → yes",
        ]

    def test_it_has_minting_redeeming_and_deleting(
        self, admin_client, user, card, make_card, event
    ):
        form = {"event": event.pk, "characters": [card.pk], "count": 7, "uses": 1}
        admin_client.post("/admin/binder/batch/add/", form)
        redeem(user_id=user.pk, typed=Code.objects.earliest("pk").text)
        unused = make_card("odd", name="<b>x</b>")
        admin_client.post(f"/admin/binder/character/{unused.pk}/delete/", {"post": "yes"})
        user.delete()
        deleted, redeemed, added = map(str, Deed.objects.all())
        assert "Characters: The Duellist\nNumber of codes: 7" in added
        assert redeemed == f"fan1 redeemed {Redemption.objects.get().code} for The Duellist"
        assert deleted == "admin deleted character “<b>x</b>”"
        assert "“&lt;b&gt;x&lt;/b&gt;”" in admin_client.get("/admin/binder/deed/").text

    def test_not_even_the_owner_can_edit_it(self, admin_client, user, mint):
        redeem(user_id=user.pk, typed=mint())
        deed = Deed.objects.get()
        for path in ["add/", f"{deed.pk}/change/", f"{deed.pk}/delete/"]:
            assert (
                admin_client.post(f"/admin/binder/deed/{path}", {"post": "yes"}).status_code == 403
            )
        everything = Deed.objects.all()
        for tamper in [
            deed.save,
            deed.delete,
            everything.delete,
            lambda: everything.update(who=""),
        ]:
            with pytest.raises(TypeError, match="only be added to"):
                tamper()
