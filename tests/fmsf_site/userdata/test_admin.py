import pytest
from django.contrib.auth.models import Permission

from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db


class TestAdmin:
    @pytest.mark.parametrize("name", ["Émile", "émile"])
    def test_a_taken_name_is_refused(self, admin_client, make_user, name):
        make_user("Émile")
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert admin_client.post("/admin/accounts/user/add/", form).context["errors"]

    def test_only_the_owner_changes_accounts(self, client, make_user, admin_user):
        staff = make_user(is_staff=True)
        staff.user_permissions.set(Permission.objects.all())
        client.force_login(staff)
        for path in [f"{admin_user.pk}/password/", f"{staff.pk}/change/", "add/"]:
            assert client.post(f"/admin/accounts/user/{path}").status_code == 403
