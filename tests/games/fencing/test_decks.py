"""Decks, the gallery, and the owner's cards."""

import pytest
from django.utils.html import escape

from binder.models.cards import Character
from binder.models.events import Event
from binder.services import collections, trades
from binder.services.batches import mint_batch
from binder.services.redemptions import redeem
from fmsf_site.core.errors import Refusal
from games.fencing import services, table_decks
from games.fencing.catalogue import catalogue
from games.fencing.models import Deck, OwnCard
from games.matches.services import tables
from games.rules.fencing.base_set import BASE_SET
from games.rules.fencing.starter_decks import STARTER_DECKS

pytestmark = pytest.mark.django_db

DECKS = "/api/v1/fencing/decks/"
ADD = "/admin/fencing/owncard/add/"
LEGAL = {"lunge": 12, "parry": 12, "riposte": 12, "miss": 3, "swearing": 1, "foil": 3}
LEGAL |= {"by-the-book": 1, "deaf-ear": 1, "blind-to-lunges": 1}
JAB = {"name": "Jab <b>x</b>", "slug": "jab", "rules_card_type": "basic-move"}
JAB |= {"rules_laying_opens": "yes", "rules_laying_attack": "yes"}


@pytest.fixture
def deck(user):
    return services.create(user_id=user.pk, name="<b>Mine</b>", counts=LEGAL)


class TestDecks:
    def test_an_unfinished_deck_is_kept_lists_all_that_is_wrong_and_cannot_be_brought(
        self, api, user
    ):
        made = api.post(DECKS, {"counts": {"lunge": 13, "deaf-ear": 2}}).data
        for words in [
            "40 play cards",
            "3 Directors",
            "3 weapons",
            "12 copies of Lunge",
            "of Deaf Ear",
        ]:
            assert any(words in problem for problem in made["problems"])
        with pytest.raises(Refusal) as refused:
            table_decks.bring(user.pk, made["id"])
        assert all(problem in refused.value.detail for problem in made["problems"])
        assert [key for key, _ in table_decks.choices(user.pk)] == list(STARTER_DECKS)
        assert api.patch(f"{DECKS}{made['id']}/", {"counts": LEGAL}).data["problems"] == []
        assert table_decks.bring(user.pk, made["id"])["counts"] == LEGAL

    @pytest.mark.parametrize(
        "body",
        [
            {},
            {"counts": {"spoon\0": 1}},
            {"counts": {"lunge": -1}},
            {"counts": {"lunge": 10**30}},
            {"counts": {"lunge": "many"}},
            {"counts": {}, "name": "x" * 41},
            {"list": "3 Lunj"},
            {"list": "Lunge\n" * 301},
        ],
    )
    def test_what_is_no_deck_is_refused(self, api, body):
        assert (api.post(DECKS, body).data["error"], Deck.objects.count()) == ("invalid", 0)

    def test_half_an_emoji_is_refused_like_any_other_nonsense(self, api):
        answer = api.post(DECKS, '{"counts": {"\\ud800": "x"}}', content_type="application/json")
        assert answer.json()["error"] == "invalid"

    def test_a_card_edited_between_two_sittings_is_played_as_each_seat_brought_it(
        self, user, make_user
    ):
        card = OwnCard.objects.create(slug="stick", name="Stick", rules={"type": "director"})
        first = services.create(user_id=user.pk, name="", counts={**LEGAL, "stick": 1})
        match = tables.open_table(user_id=user.pk, game="fencing", deck=first.pk)
        card.rules = {"type": "weapon"}
        card.save()
        other = make_user()
        second = services.create(user_id=other.pk, name="", counts={**LEGAL, "foil": 0, "stick": 3})
        tables.join(match_id=match.pk, user_id=other.pk, deck=second.pk)
        match.refresh_from_db()
        cards, [weapon] = match.setup["cards"], set(match.setup["weapons"][1])
        assert (cards["stick"]["type"], cards[weapon]["type"]) == ("director", "weapon")

    def test_a_deck_is_private_until_shared_and_only_its_owner_changes_or_brings_it(
        self, api, api_as, client, make_user, deck
    ):
        other, path = make_user(), f"{DECKS}{deck.pk}/"
        stranger, page = api_as(other), deck.get_absolute_url()

        def looks():
            copying = stranger.post(DECKS, {"copy_of": deck.pk})
            answers = [
                client.get(page),
                client.get(f"{page}cards.pdf"),
                stranger.get(path),
                copying,
            ]
            return [answer.status_code for answer in answers]

        assert looks() == [404] * 4
        api.patch(path, {"shared": True})
        assert looks() == [200, 200, 200, 201]
        assert escape(deck.name) in client.get(page).text
        assert (other.decks.get().counts, other.decks.get().is_shared) == (LEGAL, False)
        assert stranger.patch(path, {"name": "x"}).status_code == 404
        assert stranger.delete(path).status_code == 404
        client.force_login(other)
        client.post(f"{page}build/", {"copies-lunge": 1})
        with pytest.raises(Refusal):
            table_decks.bring(other.pk, deck.pk)
        assert api.get(path).data["counts"] == LEGAL
        assert (api.delete(path).status_code, api.get(path).status_code) == (204, 404)

    def test_a_copy_sent_twice_is_one_deck_and_there_is_a_limit(self, api, settings):
        settings.FMSF_DECKS_PER_USER = 1
        first, second = (api.post(DECKS, {"copy_of": "scoundrel"}).data for _ in "ab")
        assert (first, first["counts"]) == (second, STARTER_DECKS["scoundrel"].counts)
        assert api.post(DECKS, {"counts": {}}).data["error"] == "too-many"

    def test_the_builder_checks_as_it_saves_and_a_bad_number_saves_nothing(
        self, client, user, deck
    ):
        client.force_login(user)
        path, form = (
            f"{deck.get_absolute_url()}build/?check",
            {"copies-lunge": 2, "copies-parry": 1},
        )
        check = client.post(path, form)
        roles = {share.label: share.number for share in check.context["breakdown"].roles}
        assert roles == {"Attacks that open": 2, "Attacks that answer": 0, "Cards that cancel": 1}
        assert "this has 3. Add 37." in check.text
        assert "Not saved. The number of Miss" in client.post(path, {"copies-miss": "x"}).text
        assert Deck.objects.get().counts == {"lunge": 2, "parry": 1}


def test_the_gallery_shows_every_card_finds_by_text_and_says_whose_each_text_is(client):
    page = client.get("/fencing/cards/").text
    assert page.count("<fencing-card ") == len(BASE_SET)
    assert (page.count("Name and effect from the"), page.count("Published name.")) == (2, 7)

    def found(**query):
        groups = client.get("/fencing/cards/", query).context["groups"]
        return [entry.id for _, cards in groups for entry, _ in cards]

    assert found(q="LEVEL bout", type="relic") == ["priority"]
    assert "fleche" in found(q="fleche")
    assert found(q="priority", type="weapon") == []


class TestOwnCards:
    def test_a_card_from_the_admin_is_for_everyone_and_a_kit_keeps_it_as_it_was(
        self, admin_client, client, user
    ):
        admin_client.post(ADD, JAB)
        assert escape(JAB["name"]) in client.get("/fencing/cards/").text
        deck = services.create(user_id=user.pk, name="", counts={**LEGAL, "jab": 3})
        kit, path = (
            table_decks.bring(user.pk, deck.pk),
            f"/admin/fencing/owncard/{OwnCard.objects.get().pk}",
        )
        admin_client.post(f"{path}/change/", {**JAB, "flavour": "Ouch."})
        assert (kit["cards"]["jab"]["flavour"], catalogue()["jab"].face["flavour"]) == ("", "Ouch.")

        admin_client.post(f"{path}/delete/", {"post": "yes"})
        client.force_login(user)
        assert "is not a card that this deck can use" in client.get(deck.get_absolute_url()).text

    @pytest.mark.parametrize(
        ("change", "complaint"),
        [
            ({"name": "FLECHE!"}, "reads the same as Flèche"),
            ({"slug": "lunge"}, "reads the same as Lunge"),
            ({"name": "Weapon"}, "the heading Weapons"),
            ({"name": "# Jab"}, "Start with a letter"),
            ({"rules_laying_attack": ""}, "does nothing"),
            ({"art": "nothing"}, "valid choice"),
        ],
    )
    def test_a_bad_card_is_refused(self, admin_client, change, complaint):
        assert complaint in admin_client.post(ADD, JAB | change).text
        assert not OwnCard.objects.exists()

    def test_a_promotional_card_comes_from_a_code_lives_in_the_binder_and_leaves_with_a_trade(
        self, admin_client, client, user, make_user
    ):
        admin_client.post(ADD, {**JAB, "is_promotional": "on"})
        card, deck = Character.objects.get(kind="fencing"), {**LEGAL, "jab": 1}
        key = services.create(user_id=user.pk, name="", counts=deck).pk
        collections.set_paper_copies(user_id=user.pk, character=card, count=1)
        with pytest.raises(Refusal, match="your binder has none"):
            table_decks.bring(user.pk, key)

        event = Event.objects.create(name="Open", slug="open")
        code = mint_batch(event=event, characters=[card], count=1).codes.get()
        redeem(user_id=user.pk, typed=code.text)
        assert table_decks.bring(user.pk, key)["counts"] == deck
        path = f"/admin/fencing/owncard/{OwnCard.objects.get().pk}"
        admin_client.post(f"{path}/change/", {**JAB, "rules_laying_counts_as": "lunge"})
        assert admin_client.post(f"{path}/delete/", {"post": "yes"}).status_code == 403
        client.force_login(user)
        assert 'text="Opens only. An attack. Counts as a Lunge."' in client.get("/binder/").text

        friend = make_user()
        gift = trades.offer(user_id=user.pk, to=friend.username, give=[card.slug], take=[])
        trades.accept(user_id=friend.pk, trade_id=gift.pk)
        assert key not in dict(table_decks.choices(user.pk))
