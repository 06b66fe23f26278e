"""Django finds the models through these imports."""

from binder.models import (
    batches,
    blocks,
    cards,
    collections,
    events,
    log,
    pending_pictures,
    performers,
    pictures,
    redemptions,
    sets,
    site_settings,
    trades,
)
