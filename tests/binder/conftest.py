import pytest

from binder.models.batches import Batch
from binder.models.cards import Character
from binder.models.events import Event
from binder.services import booth
from binder.services.batches import mint_batch
from binder.services.code_import import import_codes
from binder.services.redemptions import redeem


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


@pytest.fixture
def fan(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def make_card(db):
    def make(slug, **fields):
        return Character.objects.create(**{"slug": slug, "name": slug.title(), **fields})

    return make


@pytest.fixture
def win(event):
    """Give a fan one copy of each card, by a code for each."""

    def win(user, *cards):
        for card in cards:
            code = mint_batch(event=event, characters=[card], count=1).codes.get()
            redeem(user_id=user.pk, typed=code.text)

    return win


@pytest.fixture
def imported(event, card):
    def imported(spelling):
        batch = Batch.objects.create(event=event, kind=Batch.Kind.IMPORTED)
        batch.characters.add(card)
        import_codes(batch=batch, spellings=[spelling])
        return spelling

    return imported


@pytest.fixture
def accounts_only(settings):
    """Make shared codes and all that can be guessed need an account, as a flood would."""
    settings.FMSF_GUESTS_AN_HOUR_PER_ADDRESS = 0
    settings.FMSF_MISSES_BY_GUESTS = settings.FMSF_SPELLINGS_PER_ADDRESS = 0


@pytest.fixture
def live(card, event):
    """A stage word, or without one, a rotating QR code."""

    def set_up(word="", **terms):
        kind = Batch.Kind.WORD if word else Batch.Kind.ROTATING
        batch = Batch.objects.create(**{"event": event, "kind": kind, "uses": 100, **terms})
        batch.characters.add(card)
        booth.set_up(batch=batch, word=word)
        return batch

    return set_up
