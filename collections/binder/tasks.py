from celery import shared_task

from binder.services import finished_sets, pending_codes, pictures
from binder.services.imports import picture_sources


@shared_task
def tidy() -> None:
    pending_codes.delete_expired()
    picture_sources.delete_lapsed()
    pictures.delete_unused()
    finished_sets.sweep()
