import re
from datetime import timedelta
from html import unescape

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.models.pending_pictures import PendingPicture
from binder.models.pictures import Picture
from binder.services.imports.cards import stored_cards
from binder.tasks import tidy
from tests.support.files import picture, upload, zipped
from tests.support.guests import browser_of
from tests.support.list_choices import choose

CARDS, EVENTS = "/admin/binder/character/import/", "/admin/binder/event/import/"
SHEET = "Name,Kind,Performer,Picture\n<b>Ace</b>,Fighter,Ann,ace.jpg\nBard,Support,,\n"


def send(client, page, form, **files):
    """Send one of the page's forms, as a browser would."""
    action, body = re.search(
        rf'(?s)class="{form}".*?action="(.*?)"(.*?)</form>', page.text
    ).groups()
    hidden = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', body)
    address = page.request["PATH_INFO"] + action if action[0] == "?" else action
    return client.post(address, {name: unescape(it) for name, it in hidden} | files, follow=True)


def preview(client, sheet=SHEET, **files):
    return send(client, client.get(CARDS), "files", file=upload(sheet), **files)


def art(*names):
    return [upload(picture(), name) for name in names]


@pytest.mark.both_databases
def test_cards_are_previewed_then_saved_once_however_often_it_is_tapped(admin_client):
    page = preview(admin_client, pictures=art("ace.jpg", *(f"{n}.jpg" for n in range(6))))
    assert "2 new, 0 changed, 0 the same" in page.text
    assert "New performer:</b> Ann" in page.text
    assert "<b>Ace</b>" not in page.text
    [thumbnail] = re.findall(r'<img src="(/admin/.*?)"', page.text)
    assert admin_client.get(thumbnail).content[8:12] == b"WEBP"
    assert (stored_cards(), Picture.objects.count()) == ([], 0)

    for _ in range(2):
        done = send(admin_client, page, "confirm")
        assert "Done: 2 cards added, 0 changed" in done.text
        assert f'href="{EVENTS}">Import your events' in done.text
    assert [card.is_whole for card in stored_cards()] == [True, False]
    assert bytes(Picture.objects.get().webp) == admin_client.get(thumbnail).content
    assert Deed.objects.get(kind="added").who == "admin"

    again = preview(admin_client, SHEET.replace("Support", "Fighter"), pictures=art("ace.jpg"))
    assert "0 new, 1 changed, 1 the same" in again.text
    assert "<del>Support</del> → <ins>Fighter</ins>" in again.text


def test_a_fault_saves_nothing_and_only_the_faulty_file_is_sent_again(admin_client):
    pictures = upload(zipped({"art/bard.jpg": picture(), "art/ace.jpg": b"torn"}), "art.zip")
    page = preview(admin_client, SHEET.replace("Support", "Mage"), pictures=pictures)
    assert "Row 2:</b> art/ace.jpg: That is not a whole" in page.text
    assert "Row 3:</b> &quot;Mage&quot; is an unknown kind" in page.text
    assert 'class="confirm"' not in page.text
    assert not Picture.objects.exists()

    page = send(
        admin_client, page, "files", file=upload(SHEET), pictures=upload(b"PK\3\4", "a.zip")
    )
    assert "a.zip is damaged" in page.text
    page = send(admin_client, page, "files", pictures=art("ace.jpg"))
    send(admin_client, page, "confirm")
    assert [card.is_whole for card in stored_cards()] == [True, True]


def test_only_what_was_previewed_is_saved(admin_client, make_card):
    page = preview(admin_client, "Name,Kind\nBard,Support")
    make_card("bard")
    page = send(admin_client, page, "confirm")
    assert "Something has changed since the preview" in page.text
    assert Character.objects.get(slug="bard").kind == "fighter"
    assert "0 cards added, 1 changed" in send(admin_client, page, "confirm").text


@pytest.mark.parametrize("field", ["file", "pictures"])
def test_the_export_is_taken_as_it_is(admin_client, field):
    send(admin_client, preview(admin_client, pictures=art("ace.jpg")), "confirm")
    export = admin_client.get("/admin/binder/character/export/cards.zip").content
    page = admin_client.post(CARDS, {field: upload(export, "cards.zip")})
    assert "0 new, 0 changed, 2 the same" in page.text
    assert Deed.objects.filter(kind="downloaded").count() == 1


def test_events_start_from_the_blank_sheet_and_the_order_of_dates_is_asked(admin_client, card):
    assert EVENTS in admin_client.get("/admin/binder/event/").text
    blank = admin_client.get(f"{EVENTS}blank.csv").content
    assert blank.decode("utf-8-sig") == "Name,Place,First day,Last day,Time zone,Performers\r\n"
    page = admin_client.post(EVENTS, {"file": upload(blank + b"Faire,,03/04/2047,,,Ann")})
    assert "Row 2: 03/04/2047 can be read two ways" in page.text
    assert 'class="confirm"' not in page.text
    page = choose(admin_client, page, dates="Month first: 4 March")
    assert "Mint a season" in send(admin_client, page, "confirm").text
    assert str(Event.objects.get().first_day) == "2047-03-04"


def test_an_import_needs_the_permissions_for_all_that_it_makes(make_user):
    helper = make_user(is_staff=True)
    client, allow = browser_of(helper), helper.user_permissions.add
    allow(Permission.objects.get(codename="change_character"))
    assert client.get(CARDS).status_code == 403
    assert CARDS not in client.get("/admin/binder/character/").text
    allow(Permission.objects.get(codename="add_character"))
    page = preview(client, "Name,Kind,Set\nBard,Support,First")
    assert "no permission to add First" in page.text
    assert 'class="confirm"' not in page.text


def test_only_the_import_of_cards_takes_many_files(admin_client, user, settings):
    settings.FMSF_MAX_IMPORT_FILES = 7

    def post(client, address):
        return client.post(address, {"pictures": art(*"abcdefghijkl"), "file": upload(SHEET)})

    assert "more than 7 pictures at once" in post(admin_client, CARDS).text
    assert post(admin_client, EVENTS).status_code == 400
    fan = browser_of(user)
    fan.handler.enforce_csrf_checks = True  # The check is what reads a stranger's form.
    fan.cookies["csrftoken"] = "a" * 32
    assert post(fan, CARDS).status_code == 400


def test_the_pictures_of_an_abandoned_preview_are_deleted(admin_client):
    preview(admin_client, pictures=art("ace.jpg"))
    tidy()
    assert PendingPicture.objects.update(uploaded_at=timezone.now() - timedelta(hours=4)) == 1
    tidy()
    assert not PendingPicture.objects.exists()
