from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from fmsf_site.accounts import tidying


@shared_task
def tidy() -> None:
    tidying.forget_idle_guests()
    SessionStore.clear_expired()
