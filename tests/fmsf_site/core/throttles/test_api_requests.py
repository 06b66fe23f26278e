from fmsf_site.core.throttles import api_requests


def test_an_account_that_floods_the_api_is_slowed_and_no_other(
    api, api_as, make_user, settings, monkeypatch
):
    monkeypatch.setattr(api_requests, "BATCH_SIZE", 5)
    monkeypatch.setattr(api_requests, "_unreported", {})
    settings.FMSF_API_REQUESTS = 10
    answers = [api.get("/api/v1/blocks/") for _ in range(17)]
    assert [answer.status_code for answer in answers] == [200] * 14 + [429] * 3
    assert answers[-1].json()["error"] == "throttled"
    assert 0 < int(answers[-1]["Retry-After"]) <= settings.FMSF_API_WINDOW
    assert api_as(make_user()).get("/api/v1/blocks/").status_code == 200
