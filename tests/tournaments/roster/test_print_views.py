"""The address on a tournament's sign and claim slips."""

import pytest

from binder.models.site_settings import SiteSettings
from tests.support.organizer_forms import entrants_of

pytestmark = pytest.mark.usefixtures("in_2030")

SITE, TENT = "https://cards.example.org", "http://192.168.1.20:8000"


@pytest.fixture
def cup(own_cup, settings):
    settings.FMSF_LISTENS_ON = ("192.168.1.20", 8000)
    cup = own_cup(online=False)
    cup.entrants.create(name="Ann")
    return cup


def test_claim_slips_ask_first_and_only_the_owner_gives_an_address(organizer_client, cup):
    question = organizer_client.get(entrants_of(cup, "claims/")).url
    assert organizer_client.post(question, {"public_address": SITE}).status_code == 403
    choices = organizer_client.get(question).context["choices"]
    assert f"{TENT}/claim/" in organizer_client.get(choices["network"]).text
    bare = organizer_client.get(choices["none"])
    assert ("qr-code" in bare.text, str(bare.context["slips"][0]["claim"]) in bare.text) == (
        False,
        True,
    )
    SiteSettings.objects.create(public_address=SITE)
    assert f"{SITE}/claim/" in organizer_client.get(entrants_of(cup, "claims/")).text


def test_a_sign_in_a_tent_does_not_assume_the_address_for_later(organizer_client, cup, settings):
    SiteSettings.objects.create(public_address=SITE)
    question = organizer_client.get(entrants_of(cup, "sign/"), follow=True)
    assert "no link" not in question.text
    for choice, site in [("network", TENT), ("public", SITE)]:
        sign = organizer_client.get(question.context["choices"][choice])
        assert sign.context["link"] == site + cup.get_absolute_url()
    settings.FMSF_PUBLIC_URL = SITE
    assert organizer_client.get(entrants_of(cup, "sign/")).context["link"].startswith(SITE)
