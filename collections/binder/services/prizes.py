"""Give and withdraw cards as prizes. The caller makes sure that each is given only once."""

from binder.models.cards import Character
from binder.models.collections import Copy, Wish
from binder.services.trades import lapse_offers_of


def give_prize(*, user_id: int, card: Character, occasion: str) -> Copy:
    Wish.objects.filter(user_id=user_id, character=card).delete()
    return Copy.objects.create(owner_id=user_id, character=card, occasion=occasion)


def withdraw_prize(copy: Copy) -> None:
    """Delete a prize, and lapse offers that need it. Call it with the owner locked."""
    copy.delete()
    lapse_offers_of([copy])
