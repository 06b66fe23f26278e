from binder.views.leafing import binder
from binder.views.redeeming import redeem_code, reveal, waiting_code

__all__ = ["binder", "redeem_code", "reveal", "waiting_code"]
