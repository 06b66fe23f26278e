"""The owner's name, logo and colour, on pages and in the installed app."""

import io
import json
import re

import pytest
from PIL import Image

from binder.models.pictures import Picture
from binder.models.site_settings import SiteSettings
from binder.presenters.identity import logo_for_print
from tests.support.files import picture

pytestmark = pytest.mark.django_db

NAME, ESCAPED = '<b>Rust</b> & "Co"', "&lt;b&gt;Rust&lt;/b&gt; &amp; &quot;Co&quot;"


def stored_logo(colour):
    data = picture("WEBP", (90, 30), colour=colour)
    return Picture.objects.create(digest=f"logo-{colour}", webp=data)


def image_at(client, address):
    return Image.open(io.BytesIO(client.get(address).content))


def worker_options(client):
    script = client.get("/service-worker.js").text
    return json.loads(script.rpartition("serve(")[2].removesuffix(");\n"))


@pytest.mark.parametrize("path", ["/rules/", "/offline/", "/api/docs/", "/admin/", "/nowhere/"])
def test_every_kind_of_page_has_the_name_as_text_and_the_logo(admin_client, set_site, path):
    set_site(name=NAME, logo=stored_logo("blue"))
    page = admin_client.get(path).text
    assert f"{ESCAPED}</title>" in page
    assert NAME not in page
    assert '<link rel="icon" href="/logo/logo-blue/favicon.png">' in page


def test_the_offline_page_follows_a_save_that_no_other_page_has_seen(client):
    SiteSettings(name="The Rusty Blades").save()
    assert "The Rusty Blades</title>" in client.get("/offline/").text


def test_the_footer_has_the_shop_and_the_contact(client, set_site):
    assert not re.search(">Shop<|Contact", client.get("/rules/").text)
    set_site(shop_link="https://example.org/?a=1&b=2", contact="hello@example.org")
    page = client.get("/rules/").text
    assert '<a href="https://example.org/?a=1&amp;b=2">Shop</a>' in page
    assert '<a href="mailto:hello@example.org">Contact</a>' in page
    set_site(contact=NAME)
    assert f"Contact: {ESCAPED}" in client.get("/rules/").text


@pytest.mark.parametrize(("is_official", "word"), [(True, "official"), (False, "unofficial")])
def test_the_makers_are_credited_in_either_case(client, set_site, is_official, word):
    set_site(name="The Rusty Blades", is_official=is_official)
    credit = f"Five Minute Sword Fight is a game by .*, designed by .*This site is {word}\\."
    assert re.search(credit, client.get("/rules/").text)


def test_a_colour_has_a_stylesheet_that_is_kept_and_the_default_has_none(client, set_site):
    assert "/theme/" not in client.get("/rules/").text
    brand = set_site(colour="#ffff00").palette.brand
    page = client.get("/rules/").text
    assert f'<meta name="theme-color" content="{brand}">' in page
    sheet = client.get(re.search(r'href="(/theme/ffff00-\w+\.css)"', page)[1])
    assert f"--brand: {brand};" in sheet.text
    assert (sheet["Content-Type"], "immutable" in sheet["Cache-Control"]) == ("text/css", True)
    assert not sheet.has_header("Vary")


def test_the_installed_app_has_the_name_colour_and_logo(client, set_site):
    set_site(name=NAME, colour="#1d4386", about="We fight.", logo=stored_logo("blue"))
    app = client.get("/manifest.webmanifest").json()
    assert (app["name"], app["short_name"], app["description"]) == (NAME, NAME, "We fight.")
    assert app["theme_color"] == "#1d4386"
    assert {(icon["sizes"], icon["purpose"]) for icon in app["icons"]} == {
        (sizes, purpose) for sizes in ("192x192", "512x512") for purpose in ("any", "maskable")
    }
    apple = re.search(r'apple-touch-icon" href="([^"]+)', client.get("/rules/").text)[1]
    for icon in [*app["icons"], {"src": apple, "sizes": "180x180"}]:
        image = image_at(client, icon["src"])
        assert (image.format, "{}x{}".format(*image.size)) == ("PNG", icon["sizes"])
        assert image.getpixel((90, 90)) == pytest.approx((0, 0, 255), abs=4)


def test_with_no_logo_the_crest_stands_on_the_owners_colour(client, set_site):
    set_site(colour="#1d4386")
    icon = image_at(client, client.get("/manifest.webmanifest").json()["icons"][0]["src"])
    assert (icon.getpixel((5, 5)), icon.getpixel((96, 90))) == ((29, 67, 134), (255, 250, 240))


def test_an_earlier_logos_address_leads_to_the_present_one(client, set_site):
    set_site(logo=stored_logo("blue"))
    assert client.get("/favicon.ico").url == "/logo/logo-blue/favicon.png"
    set_site(logo=stored_logo("green"))
    assert client.get("/logo/logo-blue/any-192.png").url == "/logo/logo-green/any-192.png"
    set_site(logo=None)
    assert client.get("/logo/logo-green/any-192.png").url == "/static/art/icon-192.png"
    assert client.get("/logo/logo-green/any-9999.png").status_code == 404


def test_a_logo_that_another_process_has_only_just_saved_is_served(client, set_site):
    set_site(name="The Rusty Blades")
    SiteSettings.objects.update(logo=stored_logo("blue"))
    assert client.get("/logo/logo-blue/mark.webp")["Content-Type"] == "image/webp"


def test_the_logo_for_print_keeps_its_shape(set_site):
    assert logo_for_print(set_site()) is None
    printed = Image.open(io.BytesIO(logo_for_print(set_site(logo=stored_logo("blue")))))
    assert (printed.format, printed.size) == ("PNG", (720, 240))


def test_the_service_worker_costs_a_304_until_the_identity_changes(
    client, set_site, django_assert_num_queries
):
    known = {"If-None-Match": client.get("/service-worker.js")["ETag"]}
    with django_assert_num_queries(0):
        assert client.get("/service-worker.js", headers=known).status_code == 304
    versions = {worker_options(client)["version"]}
    for change in [{"name": "Rust"}, {"colour": "#1d4386"}, {"logo": stored_logo("blue")}]:
        set_site(**change)
        assert client.get("/service-worker.js", headers=known).status_code == 200
        versions.add(worker_options(client)["version"])
    assert len(versions) == 4


@pytest.mark.parametrize("has_logo", [False, True])
def test_a_phone_keeps_the_offline_pages_colour_and_logo(client, set_site, has_logo):
    set_site(colour="#1d4386", logo=stored_logo("blue") if has_logo else None)
    shell = worker_options(client)["shell"]
    needed = re.findall(r'(?:stylesheet" href|src)="([^"]+)"', client.get("/offline/").text)
    assert any(address.startswith("/theme/") for address in needed)
    assert set(needed) <= set(shell)
    assert len(set(shell)) == len(shell), "A browser stores none of them if one comes twice."


def test_cards_in_the_masthead_leads_a_visitor_to_the_gallery(client, user):
    assert '<a href="/cards/">Cards</a>' in client.get("/rules/").text
    client.force_login(user)
    assert '<a href="/binder/">Cards</a>' in client.get("/rules/").text
