import pytest

from binder.models.log import Deed
from binder.models.sets import CardSet

SETS = "/admin/binder/cardset/"


@pytest.fixture
def save(admin_client, django_capture_on_commit_callbacks):
    def post(path, **fields):
        with django_capture_on_commit_callbacks(execute=True):
            return admin_client.post(SETS + path, {"name": "Arms", "slug": "arms", **fields})

    return post


def test_ticked_cards_make_the_set_and_a_later_reward_reaches_its_finishers(
    save, admin_client, user, make_card, win
):
    axe, bow, club, crown = map(make_card, ["axe", "bow", "club", "crown"])
    win(user, axe, bow)
    save("add/", cards=[axe.pk, bow.pk, club.pk])
    change = f"{CardSet.objects.get(slug='arms').pk}/change/"
    assert admin_client.get(SETS + change).text.count(" checked>") == 3
    assert not user.finished_sets.exists()

    save(change, cards=[axe.pk, bow.pk])
    assert user.finished_sets.get().reward is None
    assert "Cards: Axe, Bow, Club → Axe, Bow" in Deed.objects.first().what
    for _ in range(2):
        save(change, cards=[axe.pk, bow.pk], reward=crown.pk)
    assert user.copies.filter(character=crown).count() == 1


def test_taking_a_card_from_another_set_can_finish_that_one(
    save, admin_client, user, make_card, win
):
    old = CardSet.objects.create(name="Old", slug="old")
    axe, bow = make_card("axe", card_set=old), make_card("bow", card_set=old)
    win(user, axe)
    assert "Bow (now in Old)" in admin_client.get(f"{SETS}add/").text
    save("add/", cards=[bow.pk])
    assert user.finished_sets.get().card_set == old


def test_a_starter_is_neither_moved_nor_a_reward(save, admin_client):
    starters = CardSet.objects.get(slug="starter")
    card = starters.characters.first()
    form = save("add/", cards=[card.pk], reward=card.pk).context["adminform"].form
    assert set(form.errors) == {"cards", "reward"}
    assert admin_client.get(f"{SETS}{starters.pk}/change/").status_code == 200
