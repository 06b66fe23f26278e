"""The address on what is printed, the slips that are left out, and letters with no type."""

import html
import re
import unicodedata
from datetime import date

import pypdfium2
import pytest
import zxingcpp

from binder.models.batches import Batch, Code
from binder.models.log import Deed
from binder.services.batches import mint_batch
from binder.services.code_import import import_codes
from binder.services.redemptions import redeem

SITE, TENT = "https://cards.example.org", "http://192.168.1.20:8000"


@pytest.fixture
def batch(card, event):
    return mint_batch(event=event, characters=[card], count=1)


@pytest.fixture
def get(admin_client):
    def get(file, **query):
        path = f"/admin/binder/batch/{Batch.objects.get().pk}/{file}"
        return admin_client.get(path, query, follow=True)

    return get


@pytest.fixture
def in_a_tent(settings):
    settings.FMSF_LISTENS_ON = ("192.168.1.20", 8000)


@pytest.fixture
def public(settings):
    settings.FMSF_PUBLIC_URL = SITE


def read(answer):
    """The links that scan on a PDF's first page, and its words."""
    page = pypdfium2.PdfDocument(answer.content)[0]
    links = {found.text for found in zxingcpp.read_barcodes(page.render(2).to_pil())}
    return links, page.get_textpage().get_text_range()


def link_to(words, page):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{words}<', page.text)[1])


def address_of(page):
    return page.redirect_chain[-1][0]


@pytest.mark.usefixtures("batch")
class TestAddress:
    @pytest.mark.parametrize("button", ["CSV", "Plain list"])
    def test_with_none_set_a_lists_button_asks_first(self, get, admin_client, in_a_tent, button):
        page = admin_client.get(link_to(button, get("change/")), follow=True)
        assert "Where should these lead?" in page.text
        assert str(Code.objects.get()) not in page.text
        assert not Deed.objects.filter(kind="downloaded").exists()

    def test_a_program_that_fetches_a_list_gets_its_codes_and_no_dead_link(self, get, in_a_tent):
        assert get("codes.txt").text == f"{Code.objects.get()}\n"
        assert f"{Code.objects.get()},,The Duellist" in get("codes.csv").text

    def test_an_address_is_asked_for_once(self, get, admin_client, in_a_tent):
        question = address_of(get("slips.pdf", paper="a4"))
        pdf = admin_client.post(question, {"public_address": "Cards.Example.org/"}, follow=True)
        link = f"{SITE}/r/{Code.objects.get()}"
        assert (read(pdf)[0], "a4" in pdf["Content-Disposition"]) == ({link}, True)
        assert link in get("codes.txt").text
        assert Deed.objects.filter(what__contains=SITE).exists()

    @pytest.mark.parametrize(
        "typed",
        [
            TENT,
            "localhost:8000",
            "127.0.0.1",
            "laptop.local",
            "[::1]",
            "x.org/a",
            "ftp://x.org",
            "",
        ],
    )
    def test_an_address_that_is_dead_at_home_is_refused(self, get, admin_client, typed):
        page = admin_client.post(address_of(get("slips.pdf")), {"public_address": typed})
        assert list(page.context["form"].errors) == ["public_address"]
        assert "Where should these lead?" in get("slips.pdf").text

    def test_slips_for_this_network_say_so_and_the_next_print_asks_again(
        self, get, admin_client, in_a_tent
    ):
        links, words = read(admin_client.get(link_to("This network only", get("slips.pdf"))))
        assert (links, "On our Wi-Fi" in words) == ({f"{TENT}/r/{Code.objects.get()}"}, True)
        assert "Where should these lead?" in get("slips.pdf").text

    def test_codes_come_with_no_link(self, get, admin_client, in_a_tent):
        code = str(Code.objects.get())
        links, words = read(admin_client.get(link_to("Codes with no link", get("slips.pdf"))))
        assert (links, code in words, "Scan" in words) == (set(), True, False)
        assert get("codes.txt", links="none").text == f"{code}\n"
        assert f"{code},,The Duellist" in get("codes.csv", links="none").text

    def test_on_loopback_no_network_is_promised(self, get):
        page = get("slips.pdf").text
        assert ("This network only" in page, "This computer only" in page) == (False, True)

    def test_the_question_leads_to_no_other_site(self, admin_client):
        question = "/admin/printing/address/?next=https://evil.example/&back=//evil.example/"
        assert 'evil.example/"' not in admin_client.get(question).text
        assert admin_client.post(question, {"public_address": SITE}).url == "/admin/"


@pytest.mark.usefixtures("public")
class TestReprinting:
    def test_used_up_and_withdrawn_codes_are_left_out(self, get, card, event, make_user):
        batch = mint_batch(event=event, characters=[card], count=4, uses=2)
        used_up, half_used, withdrawn, fresh = batch.codes.order_by("pk")
        for code in [used_up, used_up, half_used]:
            redeem(user_id=make_user().pk, typed=code.text)
        Code.objects.filter(pk=withdrawn.pk).update(revoked=True)
        links = [f"{SITE}/r/{code}" for code in (half_used, fresh)]
        assert read(get("slips.pdf"))[0] == set(links)
        assert get("codes.txt").text.split()[1::2] == links

    @pytest.mark.parametrize("file", ["slips.pdf", "codes.txt"])
    @pytest.mark.parametrize("why", [{}, {"revoked": True}, {"valid_through": date(2001, 1, 1)}])
    def test_with_no_code_that_works_no_file_is_made(self, get, batch, user, why, file):
        if not why:
            redeem(user_id=user.pk, typed=batch.codes.get().text)
        Batch.objects.update(**why)
        assert "nothing to hand out" in get(file).text


@pytest.mark.usefixtures("public")
class TestLetters:
    def test_decomposed_accents_print_as_their_letters(self, get, batch, card):
        card.name = unicodedata.normalize("NFD", "Zoë Nguyễn\u200b Ｑ")  # noqa: RUF001
        card.save()
        assert "Zoë Nguyễn Q" in read(get("slips.pdf"))[1]

    @pytest.mark.parametrize("missing", ["🗡️", "剣士", "שלום"])
    def test_what_has_no_type_is_named_first_and_then_left_out(
        self, get, admin_client, batch, event, missing
    ):
        event.name = f"Spring {missing} Faire"
        event.save()
        page = get("slips.pdf")
        assert (page.status_code, page.context["problems"][0][1]) == (422, missing)
        words = read(admin_client.get(page.wsgi_request.path + link_to("Print without them", page)))
        assert "Spring Faire" in words[1]

    def test_a_code_is_never_printed_with_letters_missing(self, get, card, event):
        batch = Batch.objects.create(event=event, kind="imported")
        batch.characters.add(card)
        import_codes(batch=batch, spellings=["剣士-1234"])
        page = get("slips.pdf", unprintable="omit")
        assert (page.status_code, "Print without them" in page.text) == (422, False)

    def test_a_decks_pdf_does_the_same(self, admin_client):
        card = {"name": "Stern 剣", "slug": "stern", "rules_card_type": "director"}
        card |= {"rules_rule1_rule": "straight-red", "flavour": "Touche\u0301 🤺"}
        admin_client.post("/admin/fencing/owncard/add/", card)
        deck = admin_client.post("/fencing/decks/paste/", {"text": "2 Stern 剣"}).url
        page = admin_client.get(f"{deck}cards.pdf")
        assert [missing for _, missing in page.context["problems"]] == ["剣", "🤺"]
        words = read(admin_client.get(f"{deck}cards.pdf", {"unprintable": "omit"}))[1]
        assert (words.count("Touché"), words.count("Stern")) == (2, 2)
