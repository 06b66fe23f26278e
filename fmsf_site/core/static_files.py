"""Static files: collected by Django's manifest storage, and served by servestatic.

A file's address holds a hash of its content, and a script's hash covers the scripts that it
imports. A browser can therefore keep every file for good, and never runs an old module beside a
new one. The server collects the files as it starts, so there is no step to forget.
"""

import hashlib
from pathlib import Path
from typing import Any
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from filelock import FileLock
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["rest_framework", "ext"]  # The browsable API, and htmx's extensions.
_RELATIVE_ADDRESS = r'(?P<matched>"(?P<url>\.\.?/[^"]+)")'


class Storage(CompressedManifestStaticFilesStorage):
    """Hashes each "./address" in the site's scripts, as Django does `url()` in style sheets.

    Django's own switch for imports misses `new URL()`, and fails on a script of django-htmx.
    """

    max_post_process_passes = 20  # One for each level of imports.
    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("js/*.js", ((_RELATIVE_ADDRESS, '"%(url)s"'),)),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._urls: dict[str, str] = {}

    def url(self, name: str, force: bool = False) -> str:  # type: ignore[override]
        """Remember each address, since working them all out took a tenth of a page's time."""
        if settings.DEBUG or force:
            return super().url(name, force)
        if name not in self._urls:
            self._urls[name] = super().url(name)
        return self._urls[name]

    def save_manifest(self) -> None:
        super().save_manifest()
        self._urls.clear()


def collect_if_changed() -> None:
    """Run `collectstatic`, unless it has run on these very files. Earlier versions stay."""
    sources = hashlib.sha256()
    for name, path in sorted(_source_files()):
        sources.update(name.encode() + path.read_bytes())
    root = Path(settings.STATIC_ROOT)
    stamp = root / "sources.sha256"
    with FileLock(root / "collect.lock"):  # Servers that share a data folder may start together.
        if not stamp.exists() or stamp.read_text() != sources.hexdigest():
            stamp.unlink(missing_ok=True)
            call_command("collectstatic", interactive=False, verbosity=0, ignore=_UNUSED)
            stamp.write_text(sources.hexdigest())


def with_static_files(application: Any) -> ServeStaticASGI:
    """Answer for static files ahead of an ASGI application. In DEBUG, each edit shows at once."""
    served = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=ServeStaticASGI.DEFAULT_IMMUTABLE_FILE_TEST.pattern,
        add_headers_function=_forbid_sniffing,
    )
    if settings.DEBUG:
        folders = {path.parents[name.count("/")] for name, path in _source_files()}
    else:
        collect_if_changed()
        folders = {Path(settings.STATIC_ROOT)}
    for folder in folders:
        served.add_files(folder, settings.STATIC_URL)
    return served


def _source_files() -> list[tuple[str, Path]]:
    return [
        (Path(name).as_posix(), Path(storage.path(name)))
        for finder in finders.get_finders()
        for name, storage in finder.list([".*", *_UNUSED])
    ]


def _forbid_sniffing(headers: Headers, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
