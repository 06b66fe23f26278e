import io

import pytest
from django.core.management import CommandError, call_command

from binder.models.batches import Batch, Code
from binder.models.cards import Character
from binder.services.batches import mint_batch
from fmsf_site.core import codes

pytestmark = pytest.mark.usefixtures("card", "event")


def mint_codes(*flags):
    out = io.StringIO()
    call_command("mint_codes", "--event=spring", "--card=duellist", "--count=3", *flags, stdout=out)
    return out.getvalue().splitlines()


def test_the_command_prints_one_working_code_on_each_line(api):
    printed = mint_codes("--uses=4")
    assert Batch.objects.get().uses == 4
    assert [api.post("/api/v1/redemptions/", {"code": c}).status_code for c in printed] == [201] * 3


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--event=winter", "No event has the slug 'winter'. There are: spring."),
        ("--card=nobody", "No character has the slug"),
        ("--count=0", "number of codes has to be from 1 to 100,000"),
        ("--count=100001", "number of codes"),
        ("--uses=-1", "number of uses"),
    ],
)
def test_bad_input_mints_nothing(flag, complaint):
    with pytest.raises(CommandError, match=complaint):
        mint_codes(flag)
    assert not Batch.objects.exists()


def test_a_code_that_exists_already_is_drawn_again(card, event, monkeypatch):
    draws = iter(["A1", "A1", "B2"])
    monkeypatch.setattr(codes, "new_code", lambda: next(draws))
    batch = mint_batch(event=event, characters=[card], count=2)
    assert {code.text for code in batch.codes.all()} == {"A1", "B2"}


class TestAdmin:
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
