from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from fmsf_site.userdata import guest_expiry


@shared_task(name="fmsf_site.accounts.tasks.tidy")  # Schedules and metrics know it by this name.
def tidy() -> None:
    guest_expiry.delete_idle_guests()
    SessionStore.clear_expired()
