import io
import json

import pytest
from django.core.management import call_command


@pytest.fixture
def run_import(db, tmp_path):
    """Run a command on a sheet, and return (added, changed). Its notes are left in `.notes`."""

    def run(command, sheet, *flags):
        file, out, err = tmp_path / "sheet", io.StringIO(), io.StringIO()
        file.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        call_command(command, str(file), *flags, stdout=out, stderr=err)
        run.notes = err.getvalue()
        counts = json.loads(out.getvalue())
        assert list(counts) == ["added", "changed"]
        return counts["added"], counts["changed"]

    return run
