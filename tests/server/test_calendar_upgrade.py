"""Calendar apps know an event again after an upgrade."""

from tests.server.test_upgrading import FIRST_RELEASE

SHOW = "print(*Event.objects.values_list('calendar_uid', 'revision').get(slug='party'))"


def test_an_event_keeps_the_uid_that_subscribers_have(empty_site):
    empty_site.shell(FIRST_RELEASE)
    empty_site.run("migrate", FMSF_PUBLIC_URL="https://cards.example.org")
    assert empty_site.shell(SHOW) == "event-1@cards.example.org 1\n"
