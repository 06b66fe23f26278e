"""Make a guest's slips work again when the guest is deleted."""

from binder.models.collections import Copy
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.services import log


def release_slips(*, guest_id: int) -> None:
    """Undo a locked guest's redemptions of single-use codes, in the transaction that deletes them.

    A guest cannot trade, so each card goes as its slip comes back, and none is made. A merge must
    not call this, since its cards live on.
    """
    slips = Redemption.objects.filter(user_id=guest_id, user__is_guest=True, code__batch__uses=1)
    for redemption in slips.select_related("code__batch"):
        copies = Copy.objects.filter(redemption=redemption)
        if redemption.code.batch.is_live or copies.exclude(owner_id=guest_id).exists():
            continue
        copies.delete()
        redemption.delete()
        what = f"{redemption.code}: made it unused again, since its guest was deleted"
        log.record(user_id=None, who="The site", kind=Deed.Kind.CORRECTED, what=what)
