from binder.admin import batches, cards, codes, events, log, redemptions, trades
