from typing import Any

from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest

from fmsf_site.accounts import signals
from fmsf_site.userdata.guest_merge import merge_guest


@receiver(signals.guest_signing_in)
def _merge_guest(request: HttpRequest, guest_id: int, user_id: int, **_: Any) -> None:
    for notice in merge_guest(guest_id=guest_id, user_id=user_id):
        messages.info(request, notice)
