"""The admin's first page: the checklist, and then the last weekend."""

import pytest

from binder.models.log import Deed
from binder.presenters.setup_checklist import setup_steps
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from fmsf_site.demo.welcome_code import welcome_code
from tests.support.guests import browser_of
from tests.support.seasons import card_of, utc, weekend
from tournaments.services import permissions


@pytest.fixture(autouse=True)
def saturday(clock, settings):
    settings.FMSF_PUBLIC_URL = ""
    clock.now = utc(3, 20)


def done():
    return [number for number, step in enumerate(setup_steps(), 1) if step.is_done]


def test_what_the_site_made_for_itself_completes_no_step(admin_client, user):
    code = welcome_code(create=True)
    redeem(user_id=user.pk, typed=code.text)
    admin_client.get(f"/admin/binder/batch/{code.batch_id}/codes.txt")
    assert Deed.objects.filter(kind="downloaded").exists()
    assert done() == []
    page = admin_client.get("/admin/").text
    assert ("Set up your site" in page, "Slips redeemed" in page) == (True, False)


def test_each_step_is_done_by_doing_it_and_then_the_figures_take_over(admin_client, set_site):
    set_site(name="The Troupe")
    assert done() == [1]
    card = card_of("Red", "captain")
    assert done() == [1, 2]
    event = weekend("oak")
    assert done() == [1, 2, 3]
    admin_client.post(setup_steps()[3].url, {"public_address": "https://cards.example.org"})
    assert done() == [1, 2, 3, 4]
    form = {"events": [event.pk], "cards": [card.pk], "count": 3, "token": "a"}
    season = admin_client.post(setup_steps()[4].url, form).url
    assert (done(), setup_steps()[5].url) == ([1, 2, 3, 4, 5], season)
    admin_client.get(f"{season}slips.zip")
    page = admin_client.get("/admin/").text
    assert "Set up your site" not in page
    assert "This weekend, so far" in page
    assert "<b>0</b> of 3" in page


def test_a_site_in_use_has_its_figures_before_every_step_is_done(admin_client, user):
    batch = mint_batch(event=weekend("oak"), characters=[card_of("<b>Red", "captain")], count=2)
    redeem(user_id=user.pk, typed=batch.codes.first().text)
    page = admin_client.get("/admin/").text
    assert done() == [2, 3, 5, 6]
    assert all(words in page for words in ["Set up your site", "<b>1</b> of 2", "&lt;b&gt;Red"])


@pytest.mark.parametrize(
    ("asked", "shown"),
    [("", "Oak"), ("2031-04-27", "Elm"), ("soon", "Oak"), ("0001-01-01", "Oak")],
)
def test_a_weekend_with_nothing_says_so(admin_client, user, asked, shown):
    weekend("oak"), weekend("elm", -1)
    batch = mint_batch(event=weekend("ash", -2), characters=[card_of("Red", "captain")], count=1)
    assert "Slips redeemed" not in admin_client.get("/admin/").text
    redeem(user_id=user.pk, typed=batch.codes.get().text)
    page = admin_client.get("/admin/", {"weekend": asked}).text
    assert f"<h3>{shown}</h3>" in page
    assert "It has no slips, and nobody has scanned a code." in page


def test_an_organizer_sees_only_their_own_tasks(admin_user, user):
    permissions.appoint(user_id=admin_user.pk, player_id=user.pk)
    page = browser_of(user).get("/admin/").text
    assert "Set up a tournament" in page
    assert not any(words in page for words in ["Set up your site", "/admin/binder/", "health"])
