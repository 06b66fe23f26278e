"""What a visitor wishes for is still wished for after they sign in or up."""

import re

import pytest

from fmsf_site.accounts.models import User
from fmsf_site.userdata import guest_expiry
from tests.support.guests import sign_in, sign_up


def wish_for(client, slug):
    page = client.get(f"/cards/{slug}/").text
    button = re.search(r'<button name="on">Add to my wishlist', page)
    assert button, "The visitor is sent away, and the wish is forgotten."
    return client.post(f"/cards/{slug}/wish/", {"on": ""}, follow=True)


@pytest.mark.parametrize("has_an_account", [True, False])
def test_the_wishlist_comes_along(client, make_user, make_card, has_an_account):
    for card in map(make_card, ["axe", "bow"]):
        assert "Take off my wishlist" in wish_for(client, card.slug).text
    if has_an_account:
        assert "You brought 2 wishes" in sign_in(client, make_user("Robin").username).text
    else:
        sign_up(client, "Robin")
    wishes = User.objects.get(username="Robin").wishes
    assert sorted(wishes.values_list("character__slug", flat=True)) == ["axe", "bow"]


def test_it_is_kept_as_long_as_a_card_would_be(client, card, clock):
    wish_for(client, card.slug)
    clock.tick(300 * 24 * 3600)
    guest_expiry.delete_idle_guests()
    assert "lose your 1 wish" in client.get("/accounts/logout/").text


def test_the_page_says_how_to_keep_it(client, card):
    assert (
        f'/accounts/login/?next=/cards/{card.slug}/">Sign in</a> or'
        in wish_for(client, card.slug).text
    )
