"""The Celery application: `celery -A fmsf_site worker`, and likewise `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fmsf_site.settings")

app = Celery("fmsf_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(
    ["binder", "games", "tournaments", "fmsf_site.accounts", "fmsf_site.backups"]
)
# Celery's current application is kept for each thread, and requests run on many.
app.set_default()
