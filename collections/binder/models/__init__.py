"""Django finds the models through these imports."""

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
