from celery import shared_task

from binder.services import finished_sets, pending_codes, pictures


@shared_task
def tidy() -> None:
    pending_codes.delete_expired()
    pictures.delete_unused()
    finished_sets.sweep()
