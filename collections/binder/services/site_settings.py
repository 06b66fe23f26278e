from django.db import transaction

from binder.models.log import Deed
from binder.models.site_settings import SiteSettings
from binder.services import log


@transaction.atomic
def set_public_address(*, user_id: int, address: str) -> None:
    row = SiteSettings.get_solo()
    if address != row.public_address:
        what = f"the address to print: {row.public_address or 'nothing'} → {address or 'nothing'}"
        log.record(user_id=user_id, kind=Deed.Kind.CHANGED, what=what)
        row.public_address = address
        row.save()
