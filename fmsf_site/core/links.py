"""Links that the owner gives. They are http or https, where Django would also allow ftp."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator

NOT_A_WEB_ADDRESS = "Give a web address, like https://example.org"

_validator = URLValidator(["http", "https"], message=NOT_A_WEB_ADDRESS)


def validate_web_address(text: str) -> None:
    _validator(text)


def is_web_address(text: str) -> bool:
    try:
        validate_web_address(text)
    except ValidationError:
        return False
    return True


class WebAddressField(forms.URLField):
    """A web address, which may be typed without its https://."""

    default_error_messages = {"invalid": NOT_A_WEB_ADDRESS}
    default_validators = [validate_web_address]

    def __init__(self, **kwargs: Any) -> None:
        kwargs["assume_scheme"] = "https"
        super().__init__(**kwargs)
