import io

import pytest
from django.core.management import CommandError, call_command

from binder.models.batches import Batch
from binder.services.batches import mint_batch
from fmsf_site.core import codes

pytestmark = pytest.mark.usefixtures("card", "event")


def mint_codes(*flags):
    out = io.StringIO()
    call_command("mint_codes", "--event=spring", "--card=duellist", "--count=3", *flags, stdout=out)
    return out.getvalue().splitlines()


def test_the_command_prints_one_working_code_on_each_line(api):
    printed = mint_codes("--uses=4")
    assert Batch.objects.get().uses == 4
    assert [api.post("/api/v1/redemptions/", {"code": c}).status_code for c in printed] == [201] * 3


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [
        ("--event=winter", "No event has the slug 'winter'. There are: spring."),
        ("--card=nobody", "No character has the slug"),
        ("--count=0", "number of codes has to be from 1 to 100,000"),
        ("--count=100001", "number of codes"),
        ("--uses=-1", "number of uses"),
    ],
)
def test_bad_input_mints_nothing(flag, complaint):
    with pytest.raises(CommandError, match=complaint):
        mint_codes(flag)
    assert not Batch.objects.exists()


def test_a_code_that_exists_already_is_drawn_again(card, event, monkeypatch):
    draws = iter(["A1", "A1", "B2"])
    monkeypatch.setattr(codes, "new_code", lambda: next(draws))
    batch = mint_batch(event=event, characters=[card], count=2)
    assert {code.text for code in batch.codes.all()} == {"A1", "B2"}
