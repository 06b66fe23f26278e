import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.support import stacked_decks

LINES = stacked_decks.CASES.read_text().splitlines()[:3]


def replay(tmp_path, content, out=None):
    (tmp_path / "records").write_bytes(content)
    out = out or io.StringIO()
    call_command("replay", str(tmp_path / "records"), stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n"])
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, line_end):
    plain = replay(tmp_path, "\n".join(LINES).encode())
    assert len(plain) == 3
    assert replay(tmp_path, (line_end.join(LINES) + line_end).encode(encoding)) == plain


def test_one_record_may_be_spread_over_many_lines(tmp_path):
    spread = json.dumps(json.loads(LINES[0]), indent=2)
    assert replay(tmp_path, spread.encode()) == replay(tmp_path, LINES[0].encode())


@pytest.mark.parametrize("bad", ["{oops", "[]", "[" * 100_000, '{"format":1}', "9" * 5000], ids=len)
def test_a_bad_line_is_named_and_the_others_are_still_answered(tmp_path, bad):
    out = io.StringIO()
    with pytest.raises(CommandError, match=r"^Line 2: "):
        replay(tmp_path, "\n".join([LINES[0], bad, LINES[1]]).encode(), out)
    answers = [json.loads(line) for line in out.getvalue().splitlines()]
    assert ["error" in answer for answer in answers] == [False, True, False]


def test_a_missing_or_binary_file_is_refused(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("replay", str(tmp_path / "missing"))
    with pytest.raises(CommandError, match="not text"):
        replay(tmp_path, b"\x89PNG\xff\xfe\xfd")
