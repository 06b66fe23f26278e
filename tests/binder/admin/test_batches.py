import pytest

from binder.models.batches import Batch, Code
from binder.models.cards import Character
from binder.models.log import Deed


def test_a_lost_batch_is_revoked_from_the_list(admin_client, api, mint):
    code = mint()
    action = {"action": "revoke", "_selected_action": Batch.objects.get().pk}
    admin_client.post("/admin/binder/batch/", action)
    assert api.post("/api/v1/redemptions/", {"code": code}).data["error"] == "revoked"
    assert "Revoked: no → yes" in str(Deed.objects.first())


def test_a_batch_whose_days_are_past_says_so_before_it_is_printed(admin_client, card, event):
    form = {"event": event.pk, "characters": [card.pk], "count": 1, "uses": 1}
    page = admin_client.post(
        "/admin/binder/batch/add/", {**form, "valid_through": "2001-01-01"}, follow=True
    )
    assert "last day has passed" in page.text


def test_a_pack_cannot_draw_more_cards_than_it_has(admin_client, card, event):
    form = {"event": event.pk, "characters": [card.pk], "count": 1, "uses": 1, "pack_size": 2}
    assert "more than the 1" in admin_client.post("/admin/binder/batch/add/", form).text


@pytest.mark.usefixtures("card", "event")
class TestMinting:
    def test_a_batch_is_minted_listed_and_downloaded_with_public_links(
        self, admin_client, card, event, settings
    ):
        settings.FMSF_PUBLIC_URL = "https://cards.example.org"
        form = {"event": event.pk, "characters": [card.pk], "count": 60, "uses": 1}
        page = admin_client.post("/admin/binder/batch/add/", form, follow=True)
        first = Code.objects.earliest("pk")
        assert str(first) in page.text
        lines = admin_client.get(
            f"/admin/binder/batch/{first.batch_id}/codes.txt"
        ).text.splitlines()
        assert (len(lines), lines[0]) == (60, f"{first}\thttps://cards.example.org/r/{first}")

    def test_days_in_the_wrong_order_are_refused(self, admin_client, card, event):
        form = {"event": event.pk, "characters": [card.pk], "count": 1, "uses": 1}
        form |= {"valid_from": "2026-05-10", "valid_through": "2026-05-09"}
        assert "comes before" in admin_client.post("/admin/binder/batch/add/", form).text
        assert not Batch.objects.exists()

    def test_staff_without_the_permission_get_no_codes(self, client, make_user, mint):
        mint()
        client.force_login(make_user(is_staff=True))
        path = f"/admin/binder/batch/{Batch.objects.get().pk}/codes.txt"
        assert client.get(path).status_code == 403

    def test_a_character_with_codes_cannot_be_deleted(self, admin_client, card, mint):
        mint()
        admin_client.post(f"/admin/binder/character/{card.pk}/delete/", {"post": "yes"})
        bulk = {"action": "delete_selected", "_selected_action": card.pk, "post": "yes"}
        admin_client.post("/admin/binder/character/", bulk)
        assert Character.objects.filter(pk=card.pk).exists()

    def test_a_code_is_found_however_it_is_typed(self, admin_client, mint):
        code, other = mint(), mint()
        page = admin_client.get("/admin/binder/code/", {"q": code.lower().replace("-", " ")}).text
        assert (code in page, other in page) == (True, False)
