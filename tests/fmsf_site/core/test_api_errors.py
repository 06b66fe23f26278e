import pytest


@pytest.mark.parametrize(
    ("request_parts", "status", "error"),
    [
        ({"data": "{oops"}, 400, "parse-error"),
        ({"data": "[" * 50_000}, 400, "parse-error"),
        ({"data": b"\xff\xfe"}, 400, "parse-error"),
        ({"data": '{"code": {}}'}, 400, "invalid"),
        ({"data": '{"code": "%s"}' % ("x" * 300_000)}, 413, "too-large"),
        ({"data": "x", "content_type": "text/plain"}, 415, "unsupported-media-type"),
        (
            {"data": "a=1&" * 1001, "content_type": "application/x-www-form-urlencoded"},
            413,
            "too-large",
        ),
        ({"method": "PUT"}, 405, "method-not-allowed"),
        ({"path": "/api/v1/nothing/"}, 404, "not-found"),
        ({"HTTP_AUTHORIZATION": ""}, 401, "not-authenticated"),
        ({"HTTP_AUTHORIZATION": "Token wrong"}, 401, "authentication-failed"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_every_api_error_has_one_shape(api, request_parts, status, error):
    usual = {"method": "POST", "path": "/api/v1/redemptions/", "content_type": "application/json"}
    answer = api.generic(**usual | request_parts)
    assert (answer.status_code, answer.json()["error"]) == (status, error)
    assert set(answer.json()) == {"error", "detail"}
    assert isinstance(answer.json()["detail"], str)
