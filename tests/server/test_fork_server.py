"""The way in which the other tests start the site's commands."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks them.")

SHOW = """
import sys
from django.conf import settings
print("fork_server" in sys.orig_argv[2], settings.FMSF_DATA_DIR, settings.FMSF_LOG_FORMAT)
"""


def test_a_command_is_forked_and_has_its_own_sites_settings(new_site):
    assert new_site.shell(SHOW) == f"True {new_site.folder / 'data'} plain\n"


@pytest.mark.slow
def test_a_setting_that_is_read_on_import_gets_a_new_python(new_site):
    new_site.env["FMSF_LOG_FORMAT"] = "json"
    assert new_site.shell(SHOW) == f"False {new_site.folder / 'data'} json\n"
