"""Cards, codes, collections and trades. Django finds the models by these imports."""

from binder.models import (
    batches,
    blocks,
    cards,
    collections,
    events,
    log,
    redemptions,
    site_settings,
    trades,
)
