"""Cards, codes, collections and trades. Django finds the models by these imports."""

from binder.models import (
    batches,
    blocks,
    catalogue,
    collections,
    events,
    log,
    redemptions,
    site_settings,
    trades,
)
