import pytest

from binder.models.events import Event


@pytest.fixture
def owner(client, make_user):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def test_each_cell_has_its_columns_label_and_the_rows_text_stays_text(owner):
    Event.objects.create(name="Faire", slug="faire", place='<i class="x">')
    cell = '<td data-label="Place" class="field-place">&lt;i class=&quot;x&quot;&gt;</td>'
    assert cell in owner.get("/admin/binder/event/").text


def test_groups_are_reached_from_a_users_page_and_from_no_menu(owner, user):
    for path in ["/admin/", "/admin/binder/event/"]:
        assert "/admin/auth/" not in owner.get(path).text
    assert 'href="/admin/auth/group/"' in owner.get(f"/admin/accounts/user/{user.pk}/change/").text
    assert [owner.get(f"/admin/auth/{it}").status_code for it in ("", "group/")] == [200, 200]
