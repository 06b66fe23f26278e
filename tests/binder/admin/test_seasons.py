"""The form that mints a season, and its download."""

import io
import zipfile
from urllib.parse import parse_qs, urlsplit

import pypdfium2
import pytest
import zxingcpp
from PIL import Image

from binder.models.batches import Batch, Code, PrintRun
from binder.models.collections import Copy
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.sets import CardSet
from binder.services import pictures
from binder.services.redemptions import redeem
from fmsf_site.demo.welcome_code import welcome_code
from tests.support.seasons import card_of, utc, weekend

FORM = "/admin/binder/batch/season/"
SITE = "https://cards.example.org"


@pytest.fixture(autouse=True)
def troupe(db, clock, settings):
    settings.FMSF_PUBLIC_URL = SITE
    clock.now = utc(1, 12)
    card_of("Red", "captain"), card_of("Blue", "duchess"), card_of("Red", "smith")
    weekend("oak", 0, performers=["Red", "Blue"]), weekend("elm", 1, performers=["Red"])


@pytest.fixture
def owner(troupe, admin_client):
    return admin_client


def as_opened(client):
    form = client.get(FORM).context["form"]
    return {field.name: field.value() for field in form if field.value() is not None}


def mint(client, **changes):
    return client.post(FORM, as_opened(client) | {"count": 2} | changes).url


def pdfs(answer):
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    return {name: pypdfium2.PdfDocument(archive.read(name)) for name in archive.namelist()}


def words_on(page):
    return page.get_textpage().get_text_range()


def scanned(pdf):
    images = (page.render(150 / 72).to_pil() for page in pdf)
    return {found.text for image in images for found in zxingcpp.read_barcodes(image)}


def test_coming_events_and_the_troupes_cards_are_ticked_and_the_total_is_shown(owner):
    welcome_code(create=True)
    Event.objects.filter(slug="welcome").update(last_day="2031-12-31")
    weekend("past", -1)
    CardSet.objects.create(name="Set", slug="set", reward=card_of("Red", "golden"))
    page = owner.get(FORM)
    form, plan = page.context["form"], page.context["plan"]
    assert [str(it) for it in form.all_events] == [str(it) for it in plan.events] == ["Oak", "Elm"]
    assert [str(it) for it in form.all_cards] == ["Captain", "Duchess", "Golden", "Smith"]
    assert [str(it) for it in plan.cards] == ["Captain", "Duchess", "Smith"]
    assert "144 slips." in page.text


def test_an_event_with_slips_is_not_ticked_again_and_its_season_is_listed(owner):
    address = mint(owner, events=[Event.objects.get(slug="oak").pk])
    page = owner.get(FORM)
    assert [str(it) for it in page.context["plan"].events] == ["Elm"]
    assert "has slips already" in page.text
    assert f'href="{address}"' in page.text


def test_without_scripts_a_button_works_out_the_total_and_mints_nothing(owner):
    weekend("ash", 2)
    page = owner.post(FORM, as_opened(owner) | {"count": 10, "only_present": "on", "total": ""})
    assert "50 slips." in page.text
    assert "None for Ash." in page.text
    assert not Code.objects.exists()


def test_a_form_sent_twice_leads_to_the_same_season(owner):
    form = as_opened(owner)
    assert owner.post(FORM, form).url == owner.post(FORM, form).url
    assert Code.objects.count() == 144


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"events": []}, "Tick at least one event"),
        ({"cards": []}, "Tick at least one card"),
        ({"cards": ["x"]}, "has been deleted"),
        ({"count": 0}, "greater than or equal to 1"),
        ({"count": "many"}, "whole number"),
        ({"count": 6000}, "That is 36,000 slips"),
        ({"extra_days": 10**9}, "less than or equal to"),
        ({"token": ""}, "This form has lapsed"),
    ],
)
def test_bad_input_is_explained_and_the_rest_of_the_form_is_kept(owner, change, complaint):
    page = owner.post(FORM, as_opened(owner) | {"count": 7} | change)
    assert complaint in page.text
    assert f'value="{change.get("count", 7)}"' in page.text
    assert not PrintRun.objects.exists()


def test_the_zip_has_a_pdf_for_each_event_with_a_pile_for_each_performer(owner, fan, clock):
    files = pdfs(owner.get(f"{mint(owner)}slips.zip", {"paper": "a4"}))
    assert list(files) == ["2031-05-03-oak.pdf", "2031-05-10-elm.pdf"]
    oak = files["2031-05-03-oak.pdf"]
    blue, red = map(words_on, oak)
    assert ("Blue · Oak" in blue, blue.count("Duchess"), blue.count("Captain")) == (True, 2, 0)
    assert ("Red · Oak" in red, red.count("Captain"), red.count("Smith")) == (True, 2, 2)
    assert "Works May 3 to May 4, 2031" in red
    assert "until midnight PDT" in red

    own = Code.objects.filter(batch__event__slug="oak")
    assert scanned(oak) == {f"{SITE}/r/{code}" for code in own}
    clock.now = utc(3, 20)
    fan.post(min(scanned([oak[0]])).removeprefix(SITE))
    assert Copy.objects.get().character.slug == "duchess"


def test_file_names_are_safe_and_distinct(owner):
    Event.objects.all().delete()
    for number, name in enumerate(["../A: b?", "A  B", "剣"]):
        weekend(f"e{number}", name=name)
    files = pdfs(owner.get(f"{mint(owner, count=1)}slips.zip", {"unprintable": "omit"}))
    assert set(files) == {"2031-05-03-a-b.pdf", "2031-05-03-a-b-2.pdf", "2031-05-03.pdf"}


def test_a_later_download_is_logged_and_has_only_what_still_works(owner, user, clock):
    address = mint(owner)
    clock.now = utc(10, 20)
    elm = Batch.objects.filter(event__slug="elm")
    elm.filter(characters__slug="smith").update(revoked=True)
    used, withdrawn, *good = Code.objects.filter(batch__in=elm.filter(revoked=False))
    redeem(user_id=user.pk, typed=used.text)
    Code.objects.filter(pk=withdrawn.pk).update(revoked=True)
    assert "2 slips for 1 event" in owner.get(address).text
    [pdf] = pdfs(owner.get(f"{address}slips.zip")).values()
    assert scanned(pdf) == {f"{SITE}/r/{code}" for code in good}
    assert Deed.objects.get(kind="downloaded").what == f"{PrintRun.objects.get()}, as ZIP"

    clock.now = utc(12, 20)
    assert "nothing left to print" in owner.get(f"{address}slips.zip", follow=True).text


def test_one_event_can_be_downloaded_by_itself(owner):
    address, elm = mint(owner), Event.objects.get(slug="elm")
    answer = owner.get(f"{address}slips.pdf", {"event": elm.pk})
    assert "2031-05-10-elm.pdf" in answer["Content-Disposition"]
    assert "Oak" not in words_on(pypdfium2.PdfDocument(answer.content)[0])
    assert Deed.objects.get(kind="downloaded").what.endswith("for Elm, as PDF")
    assert owner.get(f"{address}slips.pdf", {"event": "x"}).url == address
    assert owner.get(f"{address}slips.zip", {"paper": "papyrus"}).status_code == 404


def test_with_no_public_address_the_download_asks_first(owner, settings):
    settings.FMSF_PUBLIC_URL = ""
    question = owner.get(f"{mint(owner)}slips.zip", {"paper": "a4"}).url
    assert parse_qs(urlsplit(question).query)["next"][0].endswith("slips.zip?paper=a4")
    assert not Deed.objects.filter(kind="downloaded").exists()
    answer = owner.post(question, {"public_address": "https://later.example.org"}, follow=True)
    assert min(scanned(pdfs(answer)["2031-05-03-oak.pdf"])).startswith("https://later.example.org/")


def test_a_performers_name_that_cannot_be_printed_is_pointed_out(owner):
    card_of("剣士", "ronin")
    answer = owner.get(f"{mint(owner)}slips.zip")
    assert (answer.status_code, "剣士" in answer.text) == (422, True)


def test_a_slip_has_the_sites_name_colour_logo_and_contact(owner, set_site):
    Image.new("RGB", (90, 60), "#00c800").save(logo := io.BytesIO(), "PNG")
    logo.seek(0)
    set_site(
        name="<The> Troupe", contact="hi@example.org", colour="#0000c8", logo=pictures.store(logo)
    )
    page = pdfs(owner.get(f"{mint(owner)}slips.zip"))["2031-05-03-oak.pdf"][0]
    assert [words_on(page).count(it) for it in ("<The> Troupe", "hi@example.org")] == [2, 2]
    colours = {colour for _, colour in page.render(3).to_pil().convert("RGB").getcolors(2**20)}
    assert (0, 0, 200) in colours
    assert any(green > 180 and red < 30 and blue < 30 for red, green, blue in colours)


def test_lost_slips_are_found_by_number_or_performer_and_revoked(owner):
    mint(owner)
    batches = "/admin/binder/batch/"
    lost = Batch.objects.filter(event__slug="oak", characters__performer="Red")
    assert list(owner.get(batches, {"q": lost[0].pk}).context["cl"].result_list) == [lost[0]]
    everything = list(Batch.objects.values_list("pk", flat=True))
    owner.post(f"{batches}?q=oak+red", {"action": "revoke", "_selected_action": everything})
    assert set(Batch.objects.filter(revoked=True)) == set(lost)
