import pytest

from binder.models import Batch, Character, Event
from binder.services.minting import mint_batch


@pytest.fixture
def card(db):
    return Character.objects.create(name="The Duellist", slug="duellist")


@pytest.fixture
def event(db):
    return Event.objects.create(name="Spring Faire", slug="spring", time_zone="America/Los_Angeles")


@pytest.fixture
def mint(card, event):
    def one_code(**terms):
        batch = mint_batch(event=event, characters=[card], count=1)
        Batch.objects.filter(pk=batch.pk).update(**terms)
        return str(batch.codes.get())

    return one_code
