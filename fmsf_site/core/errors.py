"""The exception that a service raises to refuse a request."""

from http import HTTPStatus

from django.http import Http404


class Refusal(Exception):
    """A refused request, which changed nothing. `detail` is for people, `code` for programs."""

    def __init__(self, code: str, detail: str, status: int = HTTPStatus.CONFLICT) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status

    def as_json(self) -> dict[str, str]:
        return {"error": self.code, "detail": self.detail}


class NotForGuests(Refusal):
    """A refusal that the guest could avoid by signing up."""


class NotFound(Refusal, Http404):
    """A page that lets this through answers 404."""


def invalid(detail: str) -> Refusal:
    return Refusal("invalid", detail, HTTPStatus.BAD_REQUEST)


def not_found(detail: str) -> Refusal:
    return NotFound("not-found", detail, HTTPStatus.NOT_FOUND)
