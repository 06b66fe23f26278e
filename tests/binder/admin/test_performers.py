from django.contrib.auth.models import Permission

from binder.models.performers import Performer
from tests.support.files import picture, upload


def test_the_owner_writes_a_performers_page(admin_client, client):
    band = Performer.objects.create(name="The Band")
    change, page = f"/admin/binder/performer/{band.pk}/change/", band.get_absolute_url()
    assert page not in admin_client.get(change).text
    photo = upload(picture(), "band.jpg")
    admin_client.post(change, {"name": "The Brass", "about": "One.\r\nTwo.", "upload": photo})
    band.refresh_from_db()
    assert page in admin_client.get(change).text
    assert "One.<br>Two." in client.get(page).text
    assert band.picture_id in client.get(page).text


def test_staff_who_may_only_look_see_the_words(client, make_user):
    band = Performer.objects.create(name="The Band", about="Loud.")
    client.force_login(helper := make_user(is_staff=True))
    helper.user_permissions.add(Permission.objects.get(codename="view_performer"))
    assert "Loud." in client.get(f"/admin/binder/performer/{band.pk}/change/").text
