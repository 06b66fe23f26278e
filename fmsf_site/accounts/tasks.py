from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from fmsf_site.userdata import guest_expiry


@shared_task
def tidy() -> None:
    guest_expiry.forget_idle_guests()
    SessionStore.clear_expired()
