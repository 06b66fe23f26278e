"""What the reveal offers: keep it, play with it, and see what else there is."""

import re
from html import unescape

import pytest
from django.urls import reverse

from binder.models.cards import Character
from binder.models.sets import CardSet
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from games.models import Match
from tests.support.site import PASSWORD


@pytest.fixture
def reveal(client, event):
    def reveal(*cards):
        code = mint_batch(event=event, characters=list(cards), count=1).codes.get()
        return client.post("/redeem/", {"code": code.text}, follow=True)

    return reveal


def form_with(page, words):
    """Return the action, the hidden values and the other fields of the form with these words."""
    [form] = [it for it in re.findall(r"(?s)<form.*?</form>", page.text) if words in it]
    hidden = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form):
        hidden.setdefault(name, []).append(unescape(value))
    shown = re.findall(r'<input type="(?!hidden)\w+" name="(\w+)"', form)
    return re.search(r'action="([^"]*)"', form)[1], hidden, shown


def keep(client, page, name, password=PASSWORD):
    action, hidden, _ = form_with(page, 'id="keep"')
    return client.post(action, hidden | {"username": name, "password1": password}, follow=True)


class TestKeepingIt:
    def test_a_name_and_a_password_lead_by_the_recovery_code_back_to_the_card(
        self, client, reveal, card
    ):
        page = reveal(card)
        assert form_with(page, 'id="keep"')[2] == ["username", "password1"]
        assert "autofocus" not in page.text
        saving = keep(client, page, "Robin")
        assert "Save your recovery code" in saving.text
        page = client.post(saving.redirect_chain[-1][0], follow=True)
        assert ("The Duellist" in page.text, 'id="keep"' in page.text) == (True, False)
        assert card.copies.get().owner.username == "Robin"

    def test_errors_are_shown_beside_the_cards(self, client, mint):
        page = client.post("/redeem/", {"code": f"{mint()} {mint()}"})
        page = keep(client, page, "Robin", "short")
        for words in ["They are yours", "too short", 'value="Robin"']:
            assert words in page.text
        assert keep(client, page, "Robin").redirect_chain[-1][0].endswith("next=%2Fbinder%2F")

    def test_the_form_shows_nobody_elses_card(self, client, reveal, card, user, mint):
        reveal(card)
        theirs = redeem(user_id=user.pk, typed=mint()).redemption.pk
        page = client.post("/accounts/signup/", {"reveal": [theirs, "x", "²", "9" * 5000]})
        assert (page.status_code, "The Duellist" in page.text) == (200, False)

    def test_signing_in_brings_the_card_along(self, client, reveal, card, user):
        link = re.search(r'account\? <a href="([^"]*)"', reveal(card).text)[1]
        page = client.post(link, {"login": user.username, "password": PASSWORD}, follow=True)
        assert ("The Duellist" in page.text, user.copies.count()) == (True, 1)


class TestPlayingWithIt:
    def play(self, client, page):
        action, hidden, _ = form_with(page, " now</button>")
        answer = client.post(action, hidden)
        match = Match.objects.get()
        assert (answer.url, match.seats.get(number=1).bot) == (match.get_absolute_url(), "easy")
        return match

    @pytest.mark.parametrize("kinds", [["fighter"], ["support"], ["fighter", "support", "fencing"]])
    def test_the_table_offers_just_the_new_characters(self, client, reveal, make_card, kinds):
        match = self.play(client, reveal(*(make_card(kind, kind=kind) for kind in kinds)))
        assert sorted(match.setup["characters"]["offers"][0]) == kinds[:2]
        assert client.get(f"/api/v1/matches/{match.pk}/").json()["phase"] == "pick"

    @pytest.mark.parametrize(("has_fencing", "game"), [(True, "fencing"), (False, "fmsf")])
    def test_a_fencing_card_leads_to_fencing_if_the_site_has_it(
        self, client, reveal, make_card, set_site, has_fencing, game
    ):
        set_site(has_fencing=has_fencing)
        page = reveal(make_card("flick", kind=Character.Kind.FENCING))
        assert self.play(client, page).game == game
        assert (reverse("fencing:decks") in page.text) == has_fencing

    def test_a_newcomer_is_offered_the_lesson(self, client, reveal, card):
        action, hidden, _ = form_with(reveal(card), "Learn in two minutes")
        client.post(action, hidden)
        assert Match.objects.get().guided


def test_it_tells_of_a_finished_set(reveal, make_card):
    duel = CardSet.objects.create(name="Duel", slug="duel")
    assert "You finished Duel" in reveal(make_card("last", card_set=duel)).text


def test_it_leads_to_the_gallery(reveal, card):
    assert f'href="{reverse("binder:gallery")}">See what else' in reveal(card).text


def test_a_sign_in_that_finds_the_code_used_already_leads_on_to_the_binder(client, mint, user):
    redeem(user_id=user.pk, typed=(code := mint(uses=100)))
    back = client.post("/redeem/", {"code": code}).url
    form = {"login": user.username, "password": PASSWORD, "next": back}
    assert "Open my binder" in client.post("/accounts/login/", form, follow=True).text


def test_another_browser_is_told_how_to_fetch_the_card_and_not_which_it_is(fan, mint, make_user):
    theirs = redeem(user_id=make_user().pk, typed=mint()).redemption
    page = fan.get(theirs.get_absolute_url())
    assert (page.status_code, "Duellist" in page.text) == (404, False)
    assert "Move to another browser" in page.text
