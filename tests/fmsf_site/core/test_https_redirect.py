import pytest

pytestmark = pytest.mark.django_db
SITE = "https://cards.example.org"


def test_check_deploy_is_clean_on_an_https_site(empty_site):
    done = empty_site.run("check", "--deploy", "--fail-level=WARNING", FMSF_PUBLIC_URL=SITE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("headers", "goes_to"),
    [
        ({"Host": "cards.example.org"}, f"{SITE}/healthz?x=1"),
        ({"Host": "Cards.example.org", "X-Forwarded-Proto": "http"}, f"{SITE}/healthz?x=1"),
        ({"Host": "cards.example.org", "X-Forwarded-Proto": "https"}, None),
        ({"Host": "127.0.0.1:8000"}, None),
        ({"Host": "web1:8000"}, None),
    ],
)
def test_only_plain_http_to_the_public_name_is_redirected(client, settings, headers, goes_to):
    settings.FMSF_PUBLIC_URL = SITE
    settings.ALLOWED_HOSTS = ["cards.example.org", "127.0.0.1", "web1"]
    answer = client.get("/healthz?x=1", headers=headers)
    assert (answer.status_code, answer.get("Location")) == (301 if goes_to else 200, goes_to)


def test_with_no_settings_nothing_insists_on_https(client):
    assert client.get("/").status_code == 200
    assert "Strict-Transport-Security" not in client.get("/", secure=True)
