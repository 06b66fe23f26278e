"""Right-to-left names are isolated wherever people read them, and nowhere else."""

import pytest
from django.test import Client

from binder.services import redemptions, trades
from fmsf_site.core.bidi import isolate_html
from tests.support.guests import browser_of, new_code

SARAH, DAVID = "שרה", "דוד"


def bracketed(text):
    return text.replace("\u2068", "[").replace("\u2069", "]")


@pytest.mark.parametrize(
    "shown",
    [
        f"[{SARAH}] beat [{DAVID}], 3 to 1",
        f"[{SARAH}], [{DAVID}] and Bo",
        f"[{SARAH}] 3, [{DAVID}] 2",
        f"Bo beat [{SARAH}]. [{DAVID}] is next.",
        f"[{SARAH} {DAVID}7] and [\u05d0. {DAVID}] and [{SARAH}&#x27;{DAVID}]",
        f'<input value="{SARAH}" data-x="a > {SARAH}"><b>[{SARAH}]</b>',
        f"<textarea>{SARAH}</textarea><script>'{SARAH}'</script><title>[{SARAH}]</title>",
        f'<div dir="auto"><p>{SARAH}, {DAVID}</p></div>[{DAVID}]',
    ],
)
def test_each_name_is_isolated_once(shown):
    page = isolate_html(shown.replace("[", "").replace("]", ""))
    assert bracketed(page) == shown
    assert isolate_html(page) == page


def test_a_typed_override_is_dropped():
    assert isolate_html("<p>Bo\u202e beat Ann</p>") == "<p>Bo beat Ann</p>"


def test_pages_messages_and_the_log_have_it_and_data_does_not(make_user, api_as, admin_client):
    sarah, david = make_user(SARAH), make_user(DAVID)
    redemptions.redeem(user_id=sarah.pk, typed=new_code())
    gift = trades.offer(user_id=sarah.pk, to=DAVID, give=["duellist"], take=[])
    trades.accept(user_id=david.pk, trade_id=gift.pk)
    assert f"to [{SARAH}] for" in bracketed(admin_client.get("/admin/binder/deed/").text)
    phone = browser_of(david)
    page = phone.get(gift.get_absolute_url())
    assert f"Trade with [{SARAH}]" in bracketed(page.text)
    assert int(page["Content-Length"]) == len(page.content)
    said = admin_client.post(
        f"/admin/accounts/user/{sarah.pk}/moderate/", {"do": "suspend"}, follow=True
    )
    assert f"[{SARAH}] is suspended." in bracketed(said.text)
    for data in [api_as(david).get("/api/v1/trades/"), phone.post("/accounts/data/")]:
        assert f'"{SARAH}"' in data.text


def test_mail(make_user, settings, mailoutbox):
    settings.FMSF_SENDS_MAIL = True
    make_user(SARAH, email="s@example.org")
    Client().post("/accounts/password/reset/", {"email": "s@example.org"})
    assert f"for [{SARAH}] at" in bracketed(mailoutbox[0].body)
