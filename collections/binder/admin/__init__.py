from binder.admin import audit, batches, characters, codes, events, redemptions, trades
