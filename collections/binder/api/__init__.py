from binder.api.cards import Binder, CardSerializer, OwnedCardSerializer
from binder.api.redeeming import AnyTextField, CodeSerializer, Redemptions

__all__ = [
    "AnyTextField",
    "Binder",
    "CardSerializer",
    "CodeSerializer",
    "OwnedCardSerializer",
    "Redemptions",
]
