import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from binder.models.log import Deed
from binder.models.site_settings import SiteSettings, current_site
from binder.services import pictures
from tests.support.files import picture

pytestmark = pytest.mark.django_db

PAGE = "/admin/binder/sitesettings/"
AS_SHOWN = {"colour": "#a3161c", "has_fencing": "on", "shows_starter_set": "on"}


@pytest.fixture
def save(admin_client):
    return lambda **fields: admin_client.post(PAGE, AS_SHOWN | fields, follow=True)


def test_looking_stores_nothing_so_an_empty_site_stays_empty(admin_client):
    assert 'type="color" name="colour" value="#a3161c"' in admin_client.get(PAGE).text
    assert not SiteSettings.objects.exists()


def test_the_owner_sets_everything_and_it_is_logged(save):
    page = save(
        name="The Rusty Blades",
        upload=SimpleUploadedFile("logo.png", picture("PNG")),
        colour="#1d4386",
        about="We fight.\r\nYou cheer.",
        shop_link="example.org/shop",
        contact="hello@example.org",
        is_official="on",
        has_fencing="",
        public_address="Cards.example.org",
    )
    site = current_site()
    assert "Your settings are saved." in page.text
    assert "darker shade" not in page.text
    assert (site.title, site.colour) == ("The Rusty Blades", "#1d4386")
    assert (site.about, site.shop_link) == ("We fight.\nYou cheer.", "https://example.org/shop")
    assert (site.is_official, site.has_fencing, site.shows_starter_set) == (True, False, True)
    assert site.public_address == "https://cards.example.org"
    entry = Deed.objects.get().what
    for line in ["Name: nothing → The Rusty Blades", "game: yes → no", "Logo: nothing → a picture"]:
        assert line in entry


def test_saving_with_no_change_keeps_the_defaults_and_logs_nothing(save):
    save()
    assert (SiteSettings.objects.get().colour, Deed.objects.count()) == ("", 0)


def test_the_owner_is_told_of_an_adjusted_colour_and_can_go_back(save, admin_client):
    page = save(colour="FF0")
    assert "darker shade" in page.text
    assert "Import your cards" in page.text
    assert current_site().colour == "#ffff00"
    assert f"darker shade of it, {current_site().palette.brand}." in admin_client.get(PAGE).text
    assert "darker shade" not in save(colour="#ffff00", usual_colour="on").text
    assert current_site().colour == ""


def test_a_logo_is_kept_until_it_is_removed(save, clock):
    save(upload=SimpleUploadedFile("logo.png", picture("PNG")))
    logo = current_site().logo_id
    clock.tick(3 * 24 * 60 * 60)
    pictures.delete_unused()
    save(logo=logo, name="Rust")
    assert (current_site().title, current_site().logo_id) == ("Rust", logo)
    save(logo=logo, remove_picture="on")
    assert current_site().logo_id is None


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("name", " Rust\r\nBcc: x\x07\u202e ", "Rust Bcc: x"),
        ("about", "a\r\n" * 300, "\n".join("a" * 300)),
        ("contact", "www.example.org/write", "https://www.example.org/write"),
        ("contact", "mailto:hello@example.org", "hello@example.org"),
        ("contact", "Phone: 555.0100", "Phone: 555.0100"),
        ("contact", "@rusty.blades", "@rusty.blades"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_typed_is_tidied(save, field, typed, stored):
    save(**{field: typed})
    assert getattr(current_site(), field) == stored


@pytest.mark.parametrize(
    ("field", "typed", "why"),
    [
        ("name", "x" * 41, "at most 40"),
        ("about", "x" * 601, "at most 600"),
        ("colour", "red;}", "like #1d4386"),
        ("shop_link", "ftp://example.org/", "Give a web address"),
        ("shop_link", "javascript:alert(1)", "Give a web address"),
        ("contact", "JavaScript:alert(1)", "Give a web address"),
        ("contact", "ftp://example.org/", "Give a web address"),
        ("public_address", "http://localhost:8000", "cannot reach"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_input_is_named_and_nothing_is_saved(save, field, typed, why):
    errors = save(**{"name": "Rust", field: typed}).context["adminform"].form.errors
    assert (list(errors), why in errors[field][0]) == ([field], True)
    assert not SiteSettings.objects.exists()


def test_the_hosts_address_cannot_be_changed_here(save, settings, admin_client):
    settings.FMSF_PUBLIC_URL = "http://cards.example.org"
    save(public_address="example.com")
    assert "has set it to http://cards.example.org" in admin_client.get(PAGE).text
    assert current_site().public_address == ""


def test_staff_who_may_only_look_see_it_and_change_nothing(client, make_user, set_site):
    set_site(contact="Ask at our booth", colour="#ffff00")
    helper = make_user(is_staff=True)
    helper.user_permissions.add(Permission.objects.get(codename="view_sitesettings"))
    client.force_login(helper)
    assert "Ask at our booth" in client.get(PAGE).text
    assert client.post(PAGE, {"name": "Mine"}).status_code == 403


@pytest.mark.parametrize("link", ["ftp://example.org/", "javascript:alert(1)"])
def test_an_events_website_is_http_or_https_too(admin_client, link):
    page = admin_client.post("/admin/binder/event/add/", {"website": link})
    assert "website" in page.context["adminform"].form.errors
