"""Against a real SMTP server on loopback, which insists on STARTTLS and a password."""

import email
import email.policy
import re
import ssl
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from fmsf_site.monitoring import health
from tests.support.compose import free_ports
from tests.support.site import eventually

pytestmark = pytest.mark.django_db
SMTP_PASSWORD = "p@ss word"


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def check_password(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password == SMTP_PASSWORD.encode(), handled=False)


@pytest.fixture
def smtp(settings, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    inbox, port = Inbox(), free_ports("smtp")["smtp"]
    security = {"require_starttls": True, "auth_required": True, "authenticator": check_password}
    server = Controller(
        inbox,
        "127.0.0.1",
        port,
        server_hostname="mail",
        ready_timeout=60,
        tls_context=tls,
        **security,
    )
    settings.FMSF_SENDS_MAIL = settings.EMAIL_USE_TLS = True
    settings.EMAIL_BACKEND = "fmsf_site.monitoring.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", SMTP_PASSWORD
    server.start()
    yield SimpleNamespace(inbox=inbox, port=port)
    server.stop()


def test_a_reset_link_arrives(client, smtp, make_user):
    make_user(email="robin@example.org")
    client.post("/accounts/password/reset/", {"email": "robin@example.org"})
    [mail] = smtp.inbox
    link = re.search(r"http://\S+", mail.get_content())[0]
    assert client.get(link, follow=True).context["form"].user.email == mail["To"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("port", "does not answer"),
        ("password", "refused the name or the password"),
        ("certificate", "No secure connection"),
    ],
)
def test_a_failure_is_told_to_the_fan_and_explained_to_the_owner(
    client, smtp, make_user, settings, monkeypatch, fault, cause
):
    if fault == "port":
        settings.EMAIL_PORT = free_ports("closed")["closed"]
    elif fault == "password":
        settings.EMAIL_HOST_PASSWORD = "wrong"
    else:
        monkeypatch.delenv("SSL_CERT_FILE")
    make_user(email="robin@example.org")
    page = client.post("/accounts/password/reset/", {"email": "robin@example.org"})
    assert page.status_code == 503
    assert "The mail could not be sent" in page.text
    assert cause in health.check_mail().summary
    assert not smtp.inbox


def test_the_owner_sends_a_test_mail_until_it_works(admin_client, smtp, settings):
    def send(to):
        return admin_client.post("/admin/health/", {"to": to}, follow=True).text

    assert "valid email" in send("me@example.org\nBcc: you@example.org")
    settings.EMAIL_HOST_PASSWORD = "wrong"
    assert "refused the name or the password" in send("me@example.org")
    settings.EMAIL_HOST_PASSWORD = SMTP_PASSWORD
    assert "The mail server took it" in send("me@example.org")
    assert [mail["To"] for mail in smtp.inbox] == ["me@example.org"]
    assert health.check_mail().state == "good"


def test_a_burst_of_errors_is_one_mail_with_no_secret_in_it(smtp, empty_site):
    burst = (
        "import logging\n"
        "logging.getLogger('django.security.DisallowedHost').error('A stranger knocked')\n"
        "for number in range(3): logging.error('Fault %s at /r/hush', number)"
    )
    done = empty_site.run(
        *["shell", "-c", burst],
        FMSF_SMTP_URL=f"smtp://site:p%40ss%20word@127.0.0.1:{smtp.port}",
        FMSF_MAIL_FROM="site@example.org",
        FMSF_ERRORS_TO="me@example.org, you@example.org",
    )
    assert done.returncode == 0, done.stderr
    [mail] = eventually(lambda: smtp.inbox)
    assert (mail["From"], mail["To"]) == ("site@example.org", "me@example.org, you@example.org")
    assert "Fault 0 at [hidden]" in mail.get_content()
