"""How a service says no."""

from http import HTTPStatus


class Refusal(Exception):
    """A request that changed nothing. `detail` is for people, and `code` is for programs."""

    def __init__(self, code: str, detail: str, status: int = HTTPStatus.CONFLICT) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status
