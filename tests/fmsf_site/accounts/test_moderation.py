import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from binder.models.log import Deed
from fmsf_site.accounts.models import Report, User
from fmsf_site.accounts.services import moderation, passwords
from fmsf_site.accounts.services.guests import make_guest
from fmsf_site.core.errors import Refusal
from games.matches.services.tables import open_table
from tests.support.guests import browser_of, sign_in, sign_up
from tests.support.races import at_once
from tests.support.site import PASSWORD
from tests.support.tables import Table

pytestmark = pytest.mark.django_db
QUEUE = "/admin/accounts/report/"
NO_INLINES = {
    f"{inline}-{count}_FORMS": 0
    for inline in ("api_tokens", "redemptions")
    for count in ("TOTAL", "INITIAL")
}


@pytest.fixture
def rogue(make_user):
    return make_user("Rude Name")


@pytest.fixture
def moderate(admin_client, rogue):
    def moderate(do, player=rogue, **more):
        path = f"/admin/accounts/user/{player.pk}/moderate/"
        page = admin_client.post(path, {"do": do, **more}, follow=True)
        player.refresh_from_db()
        return page

    return moderate


def report(reporter, player):
    moderation.report(user_id=reporter.pk, player_id=player.pk, reason="rude")


def log():
    return [str(deed) for deed in Deed.objects.order_by("pk")]


class TestReporting:
    def test_a_report_counts_once_and_keeps_the_name_as_it_was(self, user, rogue, moderate):
        Table.seating([rogue, user])
        for _ in range(2):
            form = {"do": "report", "reason": "rude"}
            page = browser_of(user).post(f"/players/{rogue.pk}/actions/", form, follow=True)
        assert "You have reported this name" in page.text
        moderate("rename")
        assert Report.objects.values_list("name", "outcome").get() == ("Rude Name", "renamed")

    def test_only_a_preset_reason_about_somebody_else_is_taken(self, api, user, rogue):
        Table.seating([rogue, user])
        bodies = [
            (rogue.pk, "my own words"),
            (user.pk, "rude"),
            (10**30, "rude"),
            (rogue.pk, "rude"),
        ]
        answers = [api.post("/api/v1/reports/", {"player": p, "reason": r}) for p, r in bodies]
        assert [answer.status_code for answer in answers] == [400, 400, 404, 204]
        form = {"do": "report", "reason": "my own words"}
        page = browser_of(rogue).post(f"/players/{user.pk}/actions/", form, follow=True)
        assert "Choose what is wrong" in page.text
        assert Report.objects.count() == 1

    @pytest.mark.django_db(transaction=True)
    def test_the_limit_for_a_day_holds_for_reports_at_once(self, settings, user, make_user, clock):
        settings.FMSF_REPORTS_A_DAY = 2
        others = [make_user() for _ in range(5)]
        outcomes = at_once(*[lambda it=it: report(user, it) for it in others])
        assert [refusal.status for refusal in outcomes if refusal] == [429] * 3
        clock.tick(24 * 60 * 60 + 1)
        report(user, make_user())

    def test_guests_share_a_limit(self, settings, user, rogue):
        settings.FMSF_REPORTS_A_DAY_BY_GUESTS = 2
        report(make_guest(), rogue), report(make_guest(), rogue)
        with pytest.raises(Refusal, match="Sign up"):
            report(make_guest(), rogue)
        report(user, rogue)


class TestTheQueue:
    def test_the_front_page_counts_names_until_they_are_dealt_with(
        self, admin_client, moderate, make_user, user, rogue
    ):
        report(rogue, user), report(user, rogue), report(make_user(), rogue)
        assert "2 reported names" in admin_client.get("/admin/").text
        assert [case.player for case in admin_client.get(QUEUE).context["cases"]] == [rogue, user]
        assert len(moderate("dismiss", from_reports="").context["cases"]) == 1
        moderate("suspend", user)
        assert "to look at" not in admin_client.get("/admin/").text
        assert log() == ["admin dismissed the reports of Rude Name", f"admin suspended {user}"]

    def test_other_staff_can_at_most_look(self, make_user, user, rogue):
        report(user, rogue)
        staff = make_user(is_staff=True)
        browser = browser_of(staff)
        assert browser.get(QUEUE).status_code == 403
        staff.user_permissions.set(Permission.objects.all())
        assert "Suspend</button>" not in browser.get(QUEUE).text
        path = f"/admin/accounts/user/{rogue.pk}/moderate/"
        assert browser.post(path, {"do": "suspend"}).status_code == 403

    def test_guests_can_be_filtered(self, admin_client):
        guest = make_guest()
        listing = admin_client.get("/admin/accounts/user/?is_guest__exact=1")
        assert list(listing.context["cl"].result_list) == [guest]
        form = {"is_active": "on", **NO_INLINES}
        assert (
            admin_client.post(f"/admin/accounts/user/{guest.pk}/change/", form).status_code == 302
        )


class TestRenaming:
    def test_the_player_is_told_until_they_have_seen_it(self, moderate, rogue):
        browser = browser_of(rogue)
        moderate("rename")
        assert log() == [f"admin renamed Rude Name to {rogue}"]
        for _ in range(2):
            assert f"changed your name to <b>{rogue}</b>" in browser.get("/").text
        table = open_table(user_id=rogue.pk, bots=1).get_absolute_url()
        assert "changed your name" not in browser.get(table).text
        page = browser.post("/accounts/new-name/", {"next": "/rules/"}, follow=True)
        assert (page.request["PATH_INFO"], "changed your name" in page.text) == ("/rules/", False)

    def test_every_earlier_name_still_signs_in_and_nobody_else_gets_it(self, moderate, rogue):
        moderate("rename", name="Second"), moderate("rename", name=" Third  Name ")
        for name in ("rude name", "Second", "Third Name"):
            assert sign_in(Client(), name).context["user"] == rogue
        page = sign_up(Client(), "RUDE NAME", password1="four blue badgers")
        assert "already has that name" in page.text
        code = passwords.issue_recovery_code(user=rogue)
        assert passwords.recover(name="Rude Name", code=code, new_password=PASSWORD) == rogue

    def test_an_earlier_name_gives_no_more_guesses(self, moderate):
        moderate("rename", name="Second")
        for _ in range(10):
            sign_in(Client(), "Second", "wrong")
        assert "Too many wrong tries" in sign_in(Client(), "Rude Name").text

    def test_a_name_can_be_given_back(self, moderate, rogue):
        moderate("rename", name="Second"), moderate("rename", name="Rude Name")
        assert (rogue.username, str(rogue.former_names.get())) == ("Rude Name", "second")

    @pytest.mark.parametrize("name", ["ADMIN", "<b>", "x" * 31, "You", "Bold Yak guest", "a\0b"])
    def test_an_unfit_name_changes_nothing(self, moderate, rogue, name):
        [message] = moderate("rename", name=name).context["messages"]
        assert (message.level_tag, rogue.username, log()) == ("error", "Rude Name", [])

    def test_a_guest_stays_plainly_a_guest(self, moderate):
        guest = make_guest()
        before = guest.username
        assert "made up by the site" in moderate("rename", guest, name="Robin").text
        moderate("rename", guest)
        assert guest.username != before
        assert guest.username.endswith("(guest)")

    def test_a_table_shows_it_at_once(
        self, moderate, rogue, user, django_capture_on_commit_callbacks
    ):
        table = Table.seating([rogue, user])
        version = table.match.version
        with django_capture_on_commit_callbacks(execute=True):
            moderate("rename")
        assert table.match.version > version

    def test_the_accounts_own_form_does_the_same_as_the_buttons(self, admin_client, rogue):
        form = {"username": "Polite Name", **NO_INLINES}
        admin_client.post(f"/admin/accounts/user/{rogue.pk}/change/", form)
        assert log() == ["admin renamed Rude Name to Polite Name", "admin suspended Polite Name"]
        assert User.objects.known_as("Rude Name").get().has_new_name

    @pytest.mark.django_db(transaction=True)
    def test_two_players_cannot_be_given_one_name_at_once(self, admin_user, user, rogue):
        outcomes = at_once(
            *[
                lambda it=it: moderation.rename(
                    user_id=admin_user.pk, player_id=it.pk, name="Robin"
                )
                for it in (user, rogue)
            ]
        )
        assert {type(outcome) for outcome in outcomes} == {User, Refusal}


class TestSuspending:
    def test_it_shuts_every_door_until_it_is_lifted(self, moderate, rogue, api_as):
        browser, api = browser_of(rogue), api_as(rogue)
        code = passwords.issue_recovery_code(user=rogue)
        moderate("suspend"), moderate("suspend")
        assert browser.get("/accounts/").status_code == 302
        assert api.get("/api/v1/binder/").status_code == 401
        page = sign_in(browser, "Rude Name")
        assert (page.status_code, "This account is suspended" in page.text) == (403, True)
        form = {"name": "Rude Name", "code": code, "new_password": PASSWORD}
        assert "is suspended" in browser.post("/accounts/forgot/", form).text
        moderate("reinstate")
        assert sign_in(browser, "Rude Name").context["user"] == rogue
        assert log() == ["admin suspended Rude Name", "admin reinstated Rude Name"]

    def test_a_wrong_password_learns_nothing_of_it(self, moderate):
        moderate("suspend")
        assert "suspended" not in sign_in(Client(), "Rude Name", "wrong").text

    def test_nobody_is_left_waiting_for_them(self, moderate, rogue, user):
        table = Table.seating([rogue, user]).until_moved(0)
        moderate("suspend")
        assert table.match.winners == [1]

    def test_the_owner_cannot_shut_themselves_out(self, moderate, admin_client, admin_user):
        assert "cannot suspend your own" in moderate("suspend", admin_user).text
        form = {"username": "admin", **NO_INLINES}
        page = admin_client.post(f"/admin/accounts/user/{admin_user.pk}/change/", form, follow=True)
        assert "Nothing was saved" in page.text


@pytest.mark.parametrize("from_the_list", [False, True])
def test_a_deleted_account_leaves_its_tables(admin_client, rogue, user, from_the_list):
    waiting, duel = Table(open_table(user_id=rogue.pk).pk), Table.seating([rogue, user])
    duel.until_moved(0)
    form = {"post": "yes", "action": "delete_selected", "_selected_action": rogue.pk}
    path = "" if from_the_list else f"{rogue.pk}/delete/"
    assert admin_client.post(f"/admin/accounts/user/{path}", form).status_code == 302
    assert not User.objects.filter(pk=rogue.pk).exists()
    assert (waiting.match.status, duel.match.winners) == ("closed", [1])
