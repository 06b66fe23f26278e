from datetime import UTC, date, datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from binder.models.cards import Character
from binder.models.collections import Copy
from binder.models.sets import CardSet, FinishedSet

migration = import_module("binder.migrations.0013_sets_finished_before")


@pytest.mark.both_databases
def test_a_set_that_was_complete_is_dated_by_its_last_card(make_user):
    arms = CardSet.objects.create(name="Arms", slug="arms")
    axe, bow = (Character.objects.create(name=it, slug=it, card_set=arms) for it in ["axe", "bow"])
    whole, on_paper = make_user(), make_user()

    def gain(owner, card, day, **fields):
        at = datetime(2026, 5, day, 12, tzinfo=UTC)
        return Copy.objects.create(owner=owner, character=card, gained_at=at, **fields)

    firsts = {gain(whole, bow, 9), gain(whole, axe, 2)}
    gain(whole, axe, 20)
    gain(on_paper, axe, 2)
    gain(on_paper, bow, 2, self_reported=True)
    migration.record_finished_sets(apps, SimpleNamespace(connection=connection))
    finish = FinishedSet.objects.get()
    assert (finish.user, finish.finished_on, finish.earns_reward) == (whole, date(2026, 5, 9), True)
    assert set(Copy.objects.filter(counted_for=arms)) == firsts
