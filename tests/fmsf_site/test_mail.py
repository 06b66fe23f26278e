"""Mail, and the entry in an authenticator app, are in the site's name."""

from email import message_from_bytes, policy
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.mfa.adapter import get_adapter
from django.core.mail import EmailMessage

from fmsf_site.mail import in_sites_name


def as_received(mail):
    return message_from_bytes(mail.message().as_bytes(), policy=policy.default)


def test_a_reset_mail_is_from_the_troupe(client, make_user, set_site, settings, mailoutbox):
    settings.FMSF_SENDS_MAIL = True
    set_site(name="Rust & <Ruin>", contact="hello@example.org")
    make_user(email="fan@example.org")
    client.post("/accounts/password/reset/", {"email": "fan@example.org"})
    [mail] = map(as_received, mailoutbox)
    assert mail["Subject"] == "Rust & <Ruin>: Password Reset Email"
    assert mail["From"] == '"Rust & <Ruin>" <no-reply@localhost>'
    assert mail["Reply-To"] == "hello@example.org"
    assert " at Rust & <Ruin>.\n" in mail.get_content()
    assert mail.get_content().endswith("Contact: hello@example.org")


@pytest.mark.parametrize(
    "name", ["A\r\nBcc: x@example.org", 'A", x@example.org, "B', "Épée\u2028剣" * 6, "剣" * 40]
)
def test_no_name_adds_a_header_or_an_address(set_site, name):
    site = set_site(name=name, contact="Ask us\nBcc: y@example.org")
    mail = as_received(in_sites_name(EmailMessage("a test", to=["fan@example.org"])))
    assert mail["Subject"].lstrip() == f"{site.title}: a test"
    assert [sender.addr_spec for sender in mail["From"].addresses] == ["no-reply@localhost"]
    assert (mail["Bcc"], mail["Reply-To"]) == (None, None)


def test_the_hosts_own_sender_stays(set_site):
    set_site(name="Rust")
    sender = "The Office <office@example.org>"
    assert in_sites_name(EmailMessage(from_email=sender)).from_email == sender


def test_an_authenticator_app_is_given_the_name(set_site, user):
    set_site(name="Rust: &secret=Ruin")
    query = parse_qs(urlsplit(get_adapter().build_totp_url(user, "KEY")).query)
    assert query == {"secret": ["KEY"], "issuer": ["Rust &secret=Ruin"]}
