import pytest

GZIP = {"Accept-Encoding": "gzip, deflate"}


@pytest.mark.parametrize(
    ("asker", "encoding"),
    [("none", "gzip"), ("same-origin", "gzip"), ("same-site", None), ("cross-site", None)],
)
def test_a_page_is_compressed_unless_another_site_asked_for_it(client, asker, encoding):
    answer = client.get("/offline/", headers=GZIP | {"Sec-Fetch-Site": asker})
    assert (answer.status_code, answer.get("Content-Encoding")) == (200, encoding)


@pytest.mark.parametrize("path", ["games/match/%00/change/", "games/match/?status__exact=%00"])
def test_a_nul_in_an_address_never_reaches_the_database(admin_client, path):
    assert admin_client.get(f"/admin/{path}").status_code == 404
