"""Two pages of the deck builder, open on one deck."""

import json

import pytest

from games.fencing import services
from games.fencing.models import Deck


class Tab:
    """The builder's form as it was when the page opened, sent as a browser with no script does."""

    def __init__(self, client, deck):
        self.client, self.url = client, f"/fencing/decks/{deck.pk}/build/"
        self.fields = {"name": deck.name} | {f"copies-{c}": n for c, n in deck.counts.items()}
        self.fields["seen"] = client.get(self.url).context.get("seen", "")

    def save(self, name=None, query="", **counts):
        self.fields |= {f"copies-{card}": count for card, count in counts.items()}
        self.fields["name"] = name or self.fields["name"]
        return self.client.post(self.url + query, self.fields, follow=True)


@pytest.fixture
def tabs(client, user):
    client.force_login(user)
    deck = services.create(user_id=user.pk, name="Steel", counts={"lunge": 2, "miss": 1})
    return Tab(client, deck), Tab(client, deck)


def stored():
    return Deck.objects.values_list("name", "counts").get()


def test_each_tab_keeps_what_the_other_added_removed_and_renamed(tabs):
    assert "another tab" not in tabs[0].save("Bright Steel", parry=3, miss=0).text
    page = tabs[1].save(lunge=5).text
    assert stored() == ("Bright Steel", {"lunge": 5, "parry": 3})
    assert all(words in page for words in ["another tab", "3 Parry", "0 Miss", "Bright Steel"])


def test_where_both_change_one_thing_the_later_wins_and_is_told_the_other_value(tabs):
    tabs[0].save("One", lunge=3)
    page = tabs[1].save("Two", lunge=7).text
    assert stored() == ("Two", {"lunge": 7, "miss": 1})
    assert "It had 3 Lunge there, and now has 7." in page
    assert "Its name there was “One”" in page


def test_a_change_can_be_undone_after_its_answer_was_lost(tabs):
    tab = tabs[0]
    tab.save(lunge=3)
    tab.fields["seen"] = json.dumps(json.loads(tab.fields["seen"]) | {"copies-lunge": [2, 3]})
    assert "another tab" not in tab.save(lunge=2).text
    assert stored()[1]["lunge"] == 2


def test_a_deck_that_was_deleted_in_another_tab_is_saved_as_a_new_one(tabs):
    Deck.objects.all().delete()
    assert tabs[1].save(query="?check", parry=4).status_code == 404
    tabs[1].save()
    assert stored() == ("Steel", {"lunge": 2, "miss": 1, "parry": 4})


@pytest.mark.parametrize(
    "seen", ["{", "7", '"name"', '{"name": 1}', '{"name": [], "copies-lunge": [Infinity]}']
)
def test_a_damaged_form_saves_nothing_and_says_so(tabs, seen):
    tabs[0].fields["seen"] = seen
    assert "Not saved. This page is damaged." in tabs[0].save(lunge=9).text
    assert stored()[1]["lunge"] == 2
