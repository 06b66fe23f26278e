import pytest
from django.apps import apps
from django.core.management import call_command


@pytest.fixture
def everything(transactional_db):
    """Every row of every table, as the site's own models read it."""

    def read():
        return {
            model._meta.label: list(model._base_manager.order_by("pk").values())
            for model in apps.get_models(include_auto_created=True)
        }

    return read


@pytest.fixture
def move(transactional_db, tmp_path, settings):
    """Backs the site up, and leaves an empty one with a secret key of its own."""

    def back_up_and_empty():
        call_command("backup", tmp_path / "site.backup")
        call_command("flush", interactive=False)
        settings.SECRET_KEY += " on another machine"
        return tmp_path / "site.backup"

    return back_up_and_empty
