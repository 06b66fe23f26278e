from collections import Counter

from django.apps import apps
from django.contrib.staticfiles import finders
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from binder.abilities.card_text import describe_ability
from binder.models.cards import Character
from binder.services import starter_cards


def test_a_migrated_site_has_eight_fighters_and_eight_supports_each_drawn_and_different(db):
    cards = Character.objects.filter(is_starter=True, card_set__slug="starter", performer="")
    assert Counter(card.kind for card in cards) == {"fighter": 8, "support": 8}
    assert len({describe_ability(card.ability) for card in cards} - {""}) == 16
    for card in cards:
        card.full_clean()
        assert finders.find(f"art/starters/{card.drawing}.svg")


def test_installing_again_brings_the_set_up_to_date_and_spares_the_owners_cards(db):
    Character.objects.filter(slug="starter-herald").update(ability={})
    Character.objects.filter(slug="starter-piper").update(is_starter=False)
    Character.objects.filter(slug="starter-cook").update(is_starter=False, name="Mine")
    before = Character.objects.count()
    starter_cards.install(apps, "default")
    assert Character.objects.count() == before
    assert Character.objects.get(slug="starter-herald").ability["effect"] == "lead"
    assert Character.objects.get(slug="starter-piper").is_starter
    assert Character.objects.get(slug="starter-cook").name == "Mine"


def test_a_database_migrated_back_to_before_sets_is_left_alone(db, django_assert_num_queries):
    old = MigrationLoader(connection).project_state(("binder", "0001_initial")).apps
    with django_assert_num_queries(0):
        starter_cards.install(old, "default")
