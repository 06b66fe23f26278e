"""How large an upload may be. Only whoever may import cards can send hundreds of pictures."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.core.exceptions import TooManyFilesSent
from django.core.files.uploadhandler import FileUploadHandler, StopUpload
from django.db import Error
from django.urls import reverse

from fmsf_site.accounts.models import User
from fmsf_site.accounts.services.sessions import users_for_sessions
from fmsf_site.core.http import session_key_in
from games.live.threads import in_thread


async def max_body_bytes(scope: Any) -> int:
    """Return the limit for this request. The login is checked before any of the body is read."""
    if scope["method"] == "POST" and _is_card_import(scope["path"]):
        with suppress(Error):  # While the database is down, the page explains that.
            if await in_thread(_session_may_import, session_key_in(scope)):
                return settings.FMSF_MAX_IMPORT_BYTES
    return settings.FMSF_MAX_REQUEST_BYTES


class FileCountHandler(FileUploadHandler):
    """Limit a request's number of files. Django's own setting is the same for everybody."""

    _count = 0

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        self._count += 1
        if self._count == settings.FMSF_MAX_UPLOAD_FILES + 1 and not self._is_import():
            raise TooManyFilesSent
        # Beside the sheet, one too many is let through, so that the page can say what is wrong.
        if self._count > settings.FMSF_MAX_IMPORT_FILES + 2:
            raise StopUpload

    def receive_data_chunk(self, raw_data: bytes, start: int) -> bytes:
        return raw_data

    def file_complete(self, file_size: int) -> None:
        """Leave the file to the next handler."""

    def _is_import(self) -> bool:
        request: Any = self.request
        return _is_card_import(request.path) and _may_import(
            getattr(request, "user", AnonymousUser())
        )


def _is_card_import(path: str) -> bool:
    return path.endswith("/import/") and path == reverse("admin:binder_character_import")


def _session_may_import(key: str) -> bool:
    return _may_import(users_for_sessions([key])[0])


def _may_import(user: AbstractBaseUser | AnonymousUser) -> bool:
    permissions = ["binder.add_character", "binder.change_character"]
    return isinstance(user, User) and user.is_staff and user.has_perms(permissions)
