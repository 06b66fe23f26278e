"""A name from before an upgrade cannot be copied after it."""

from tests.server.test_upgrading import FIRST_RELEASE


def test_an_older_account_is_found_by_its_look_alike(empty_site):
    empty_site.shell(FIRST_RELEASE)
    empty_site.manage("migrate")
    copying = empty_site.run("shell", "-c", "User.objects.check_free('R0bin')")
    assert "looks too much like" in copying.stderr
