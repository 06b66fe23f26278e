"""Names in any script are welcome, and copies of other people's are not."""

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.test import Client

from binder.services import redemptions
from fmsf_site.accounts.models import User
from fmsf_site.accounts.services import moderation
from fmsf_site.core.errors import Refusal
from tests.support.guests import browser_of, new_code, new_guest, sign_in, sign_up
from tests.support.organizer_forms import send
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db
USERS = "/admin/accounts/user/"
CYRILLIC_ROBIN = "R\u043ebin"
PERSIAN = "\u200c".join(["علی", "رضا"])
ANY_SCRIPT = {
    "Devanagari": "प्रिया शर्मा",
    "Devanagari with a joiner": "दर्\u200dया",
    "Thai": "น้ำผึ้ง",
    "Tamil": "கார்த்திக்",
    "Sinhala with a joiner": "ශ්\u200dරී",
    "Burmese": "ကျော်",
    "Persian with a non-joiner": PERSIAN,
    "Hebrew with points": "שָׂרָה",
    "Yoruba": "Ẹ̀bùn",
    "Japanese": "ジョン・スミス",
}


def refusal(name, client=None):
    page = sign_up(client or Client(), name, password1="four blue badgers")
    return " ".join(page.context["form"].errors["username"]) if "form" in page.context else ""


def is_in(client):
    return client.get("/accounts/").status_code == 200


class TestScripts:
    @pytest.mark.both_databases
    @pytest.mark.parametrize("name", ANY_SCRIPT.values(), ids=ANY_SCRIPT)
    def test_the_name_signs_up_signs_in_and_is_found_for_a_trade(self, name, user, api):
        sign_up(Client(), name)
        assert User.objects.latest("pk").username == name
        assert is_in(sign_in(Client(), name).client)
        redemptions.redeem(user_id=user.pk, typed=new_code())
        assert api.post("/api/v1/trades/", {"to": name, "give": ["duellist"]}).data["with"] == name

    def test_the_owner_can_give_one_in_each_way(self, admin_client, admin_user, user):
        first, second, third, *_ = ANY_SCRIPT.values()
        form = {"username": first, "password1": PASSWORD, "password2": PASSWORD}
        send(admin_client, f"{USERS}add/", **form)
        send(admin_client, f"{USERS}{user.pk}/change/", username=second)
        moderation.rename(user_id=admin_user.pk, player_id=admin_user.pk, name=third)
        assert set(User.objects.values_list("username", flat=True)) == {first, second, third}

    def test_a_joiner_need_not_be_typed_to_sign_in(self):
        sign_up(Client(), PERSIAN)
        assert is_in(sign_in(Client(), "علیرضا").client)

    @pytest.mark.parametrize(
        "name",
        ["\u0301a", "a" + "\u0316" * 5, "a\u200db", "a\u200c", "a\ufe0f", "a \u0301", "a\u034f"],
    )
    def test_marks_and_joiners_that_spell_nothing_are_refused(self, name):
        assert refusal(name)

    def test_direction_controls_round_a_pasted_name_are_dropped(self):
        sign_up(Client(), "\u202bשרה\u202c")
        assert User.objects.get().username == "שרה"
        assert is_in(sign_in(Client(), "\u2068שרה\u2069").client)


class TestLookAlikes:
    @pytest.mark.parametrize(
        ("name", "copy"),
        [
            ("Robin", CYRILLIC_ROBIN),
            ("Robin", "R\u041e\u0412IN"),
            ("Robin", "R0bin"),
            ("Robin", "Rob\u0131n"),
            ("Ace", "\u0410\u0441\u0435"),
            ("\u0410\u0441\u0435", "Ace"),
            ("Nora", "\u039d\u03bfra"),
            ("Alice", "aIice"),
            ("Ian", "lan"),
            ("Lan", "1an"),
            ("Marian", "rnarian"),
            ("O'Neil", "O\u02bcNeil"),
            ("Zoë", "Zo\u0451"),
        ],
    )
    def test_a_copy_is_refused(self, make_user, name, copy):
        make_user(name)
        assert "looks too much like" in refusal(copy)

    @pytest.mark.parametrize(
        ("name", "other"),
        [
            ("Kai", "Kal"),
            ("Ian", "Lan"),
            ("KAL", "KAI"),
            ("José", "Jose"),
            ("nora", "vora"),
            ("राम", "रामा"),
        ],
    )
    def test_names_that_can_be_told_apart_are_not(self, make_user, name, other):
        make_user(name)
        assert refusal(other) == ""

    def test_nor_can_a_guest_or_the_owner_take_a_copy(self, make_user, user, admin_client):
        owner = make_user("Robin")
        assert "looks too much like" in refusal(CYRILLIC_ROBIN, new_guest()[1])
        with pytest.raises(Refusal, match="looks too much like"):
            moderation.rename(user_id=owner.pk, player_id=user.pk, name=CYRILLIC_ROBIN)
        for page in ["add/", f"{user.pk}/change/"]:
            assert (
                "looks too much" in send(admin_client, USERS + page, username=CYRILLIC_ROBIN).text
            )

    @pytest.mark.parametrize(
        "name",
        [
            "Y\u043eu",
            "The s\u0456te",
            "Former pIayer",
            "Former player 12",
            "Brave \u041etter guest",
            "Brave 0tter 12 guest",
        ],
    )
    def test_the_sites_own_names_cannot_be_copied(self, name):
        assert refusal(name)

    def test_accounts_that_look_alike_already_go_on_after_an_upgrade(self, make_user, admin_client):
        twins = [make_user("Robin"), make_user(CYRILLIC_ROBIN), make_user("Y\u043eu")]
        User.objects.update(lookalike_key="")
        emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
        for twin in twins:
            assert sign_in(Client(), twin.username).wsgi_request.user == twin
            assert (
                send(admin_client, f"{USERS}{twin.pk}/change/", email="a@b.org").status_code == 302
            )
            phone = browser_of(twin)
            phone.post("/accounts/reauthenticate/", {"password": PASSWORD})
            assert phone.post("/accounts/email/", {"email": "c@d.org"}).url == "/accounts/"
        assert "looks too much like" in refusal("R0bin")
