import pytest
from django.db import OperationalError, connection
from django.template.loader import render_to_string

from binder.models import site_settings
from binder.models.site_settings import SiteSettings, current_site

pytestmark = pytest.mark.django_db


def refuse_queries(*args):
    raise OperationalError("The database is down.")


def test_a_site_with_no_row_has_the_defaults_and_gets_no_row(monkeypatch):
    monkeypatch.setattr(site_settings, "KEPT_SECONDS", 0)
    site = current_site()
    assert (site.title, site.about, site.contact_url) == ("Five Minute Sword Fight", "", "")
    assert (site.has_fencing, site.shows_starter_set, site.is_official) == (True, True, False)
    assert not SiteSettings.objects.exists()


def test_a_save_shows_at_once_and_later_pages_ask_nothing(client, django_assert_num_queries):
    SiteSettings(name="The Rusty Blades").save()
    assert current_site().title == "The Rusty Blades"
    with django_assert_num_queries(0):
        assert "The Rusty Blades" in client.get("/privacy/").text


def test_what_is_read_before_the_commit_is_read_again(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        SiteSettings(name="As another thread saw it").save()
        current_site()
        SiteSettings.objects.update(name="As committed")
    assert current_site().title == "As committed"


def test_another_process_s_change_shows_when_the_copy_runs_out(set_site, monkeypatch):
    set_site(name="Before")
    SiteSettings.objects.update(name="After")
    assert current_site().title == "Before"
    monkeypatch.setattr(site_settings, "KEPT_SECONDS", 0)
    assert current_site().title == "After"


def test_the_name_outlasts_the_database(client, set_site, monkeypatch):
    set_site(name="The Rusty Blades")
    monkeypatch.setattr(site_settings, "KEPT_SECONDS", 0)
    with connection.execute_wrapper(refuse_queries):
        assert "The Rusty Blades" in client.get("/privacy/").text


@pytest.mark.parametrize("page", ["500.html", "503.html"])
def test_an_error_page_never_asks_the_database(
    page, set_site, monkeypatch, django_assert_num_queries
):
    set_site(name="The Rusty Blades")
    monkeypatch.setattr(site_settings, "KEPT_SECONDS", 0)
    with django_assert_num_queries(0):
        assert "The Rusty Blades" in render_to_string(page)


@pytest.mark.parametrize(
    ("contact", "url"),
    [
        ("hello@example.org", "mailto:hello@example.org"),
        ("a?bcc=b@example.org", "mailto:a%3Fbcc%3Db@example.org"),
        ("https://example.org/write", "https://example.org/write"),
        ("Ask at our booth", ""),
        ("javascript:alert(1)", ""),
        ("ftp://example.org/", ""),
    ],
)
def test_only_a_mail_or_web_address_becomes_a_link(contact, url):
    site = SiteSettings(contact=contact, shop_link=contact)
    assert site.contact_url == url
    assert site.shop_url == (url if url.startswith("https:") else "")
