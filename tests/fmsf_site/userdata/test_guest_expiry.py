import pytest
from django.test import override_settings

from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.celery import app
from fmsf_site.userdata import tasks
from games.fencing.models import Deck
from games.models import Match
from tests.support.guest_history import cup, exists, finished, win
from tests.support.guests import new_code, new_guest
from tests.support.tables import Table

pytestmark = pytest.mark.django_db
DAY = 24 * 60 * 60


class TestGuestExpiry:
    def test_beat_knows_the_task(self, settings):
        app.loader.import_default_modules()
        assert tasks.tidy.name in settings.CELERY_BEAT_SCHEDULE.keys() & app.tasks.keys()

    def test_a_guest_goes_after_two_weeks_or_with_cards_400_days(self, clock, user):
        empty, collector, builder = make_guest(), make_guest(), make_guest()
        win(collector, code := new_code())
        Deck.objects.create(owner=builder, name="Mine")
        left = []
        for days in (13, 2, 384, 2):
            clock.tick(days * DAY)
            tasks.tidy()
            left.append(set(filter(exists, [empty, collector, builder])))
        assert left == [{empty, collector, builder}, *[{collector, builder}] * 2, set()]
        assert win(user, code).copies.get().owner == user

    @pytest.mark.parametrize("stored_for", [365, 400])
    def test_a_visit_makes_the_login_last_400_days_from_then(self, clock, settings, stored_for):
        with override_settings(SESSION_COOKIE_AGE=stored_for * DAY):
            guest, browser = new_guest()
        win(guest)
        for days in (stored_for - 1, 399):
            clock.tick(days * DAY)
            tasks.tidy()
            page = browser.get("/binder/")
            assert page.context["user"] == guest
            assert page.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 400 * DAY

    def test_a_visit_keeps_the_guest_and_renews_their_cookie(self, clock, settings):
        guest, browser = new_guest()
        clock.tick(10 * DAY)
        assert settings.SESSION_COOKIE_NAME in browser.get("/").cookies
        clock.tick(10 * DAY)
        tasks.tidy()
        assert exists(guest)

    def test_other_peoples_matches_survive_and_those_with_bots_alone_go(self, clock, user, client):
        guest = make_guest()
        shared, lone, sequel = finished(guest, user), *(finished(guest, bots=1) for _ in range(2))
        Match.objects.filter(pk=sequel.id).update(settles=lone.id)
        clock.tick(15 * DAY)
        tasks.tidy()
        assert Match.objects.get().pk == shared.id
        assert [it["name"] for it in shared.view()["players"]] == ["Former player", user.username]
        assert client.get(f"/api/v1/matches/{shared.id}/record/").status_code == 200

    def test_a_guest_who_is_still_expected_stays(self, clock, user):
        seated, entered = make_guest(), make_guest()
        Table.seating([seated, user])
        cup(entered)
        clock.tick(15 * DAY)
        tasks.tidy()
        assert exists(seated)
        assert exists(entered)
