import pytest

from binder.models.events import Event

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
