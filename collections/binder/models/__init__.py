from binder.models.batches import Batch, Code, Redemption, WaitingCode
from binder.models.blocks import Block
from binder.models.catalogue import CardSet, Character, Event, Performer, Picture
from binder.models.collecting import Collector, Copy, Wish
from binder.models.log import Deed
from binder.models.site_settings import SiteSettings
from binder.models.trades import Trade, TradeCard

__all__ = [
    "Batch",
    "Block",
    "CardSet",
    "Character",
    "Code",
    "Collector",
    "Copy",
    "Deed",
    "Event",
    "Performer",
    "Picture",
    "Redemption",
    "SiteSettings",
    "Trade",
    "TradeCard",
    "WaitingCode",
    "Wish",
]
