import pytest

from binder.models.events import Event
from binder.services.batches import mint_batch

pytestmark = pytest.mark.django_db


def test_a_faires_weekends_share_a_name_and_are_told_apart_by_their_days(admin_client):
    for day in ["2047-05-04", "2047-05-11"]:
        fields = {"name": "May Faire", "first_day": day, "last_day": day, "time_zone": "UTC"}
        admin_client.post("/admin/binder/event/add/", fields)
    assert sorted(Event.objects.values_list("slug", flat=True)) == ["may-faire", "may-faire-2"]
    for path in ["batch/add/?kind=word", "batch/", "code/", "redemption/"]:
        page = admin_client.get(f"/admin/binder/{path}").text
        assert "May Faire · May 4, 2047" in page
        assert "May Faire · May 11, 2047" in page


def test_an_event_with_codes_offers_no_delete_button(admin_client, event, card):
    page = f"/admin/binder/event/{event.pk}/"
    assert f"{page}delete/" in admin_client.get(f"{page}change/").text
    mint_batch(event=event, characters=[card], count=1)
    assert f"{page}delete/" not in admin_client.get(f"{page}change/").text
