from binder.admin import (
    batches,
    cards,
    codes,
    events,
    log,
    performers,
    redemptions,
    sets,
    site_settings,
    trades,
)
