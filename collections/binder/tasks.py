from celery import shared_task

from binder import waiting
from binder.services import pictures


@shared_task
def tidy() -> None:
    waiting.forget_old()
    pictures.forget_unused()
