"""The admin's pages for importing and exporting cards and events."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_http_methods, require_safe

from binder.admin.import_uploads import receive_files, upload_key
from binder.admin.log import LoggedAdmin, M
from binder.models.cards import Character
from binder.models.events import Event
from binder.models.log import Deed
from binder.services.imports import cards, events, exports, picture_sources
from binder.services.imports.picture_sources import PendingPictures
from binder.services.imports.plans import Plan
from binder.services.imports.sheet_import import SheetImport
from fmsf_site.core.errors import Refusal
from fmsf_site.core.file_bundles import NamedFile
from fmsf_site.core.http import download_response, signed_in_id
from fmsf_site.core.spreadsheets.import_choices import AmbiguousList
from fmsf_site.core.spreadsheets.sheets import CSV
from fmsf_site.core.spreadsheets.uploads import Upload


class ImportAdmin(LoggedAdmin[M]):
    """Adds an import with a preview, a sheet to start from, and an export."""

    change_list_template = "admin/binder/imports/change_list.html"
    noun: str
    export_name: str
    export_type: str

    def blank_sheet(self) -> bytes:
        raise NotImplementedError

    def export(self) -> bytes:
        raise NotImplementedError

    def start_import(self, request: HttpRequest, upload: Upload) -> SheetImport[Any]:
        raise NotImplementedError

    def keep_pictures(self, request: HttpRequest, files: list[NamedFile]) -> None:
        """Keep what else was uploaded with the sheet, if it is of use."""

    def import_context(self, request: HttpRequest) -> dict[str, object]:
        return {}

    def get_urls(self) -> list[URLPattern]:
        page = require_http_methods(["GET", "HEAD", "POST"])(self.import_view)
        return [
            self.route("import/", page, "import"),
            self.route("import/blank.csv", require_safe(self.blank_sheet_view), "blank_sheet"),
            self.route(f"export/{self.export_name}", require_safe(self.export_view), "export"),
            *super().get_urls(),
        ]

    def route(self, address: str, view: Callable[..., Any], name: str) -> URLPattern:
        name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(address, self.admin_site.admin_view(view), name=name)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        context = {"can_import": self.has_import_permission(request), **(extra_context or {})}
        return super().changelist_view(request, context)

    def has_import_permission(self, request: HttpRequest) -> bool:
        return self.has_add_permission(request) and self.has_change_permission(request)

    def require_import_permission(self, request: HttpRequest) -> None:
        if not self.has_import_permission(request):
            raise PermissionDenied

    def blank_sheet_view(self, request: HttpRequest) -> HttpResponse:
        self.require_import_permission(request)
        return download_response(self.blank_sheet(), f"{self.noun}s.csv", CSV)

    def export_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        response = download_response(self.export(), self.export_name, self.export_type)
        self.record(request, Deed.Kind.DOWNLOADED, f"all {self.noun}s, as {self.export_name}")
        return response

    def import_view(self, request: HttpRequest) -> HttpResponse:
        self.require_import_permission(request)
        context: dict[str, object] = {
            "title": f"Import {self.noun}s",
            "opts": self.opts,
            "noun": self.noun,
        }
        if request.method == "POST":
            upload, faults = receive_files(request, self.noun, self.keep_pictures)
            context |= {"upload": upload, "refusal": faults and faults[0]}
            if upload and not faults:
                context |= self._preview_or_save(request, upload)
            if context.get("is_saved"):
                return _redirect_to_done(request)
        elif "added" in request.GET:
            context["done"] = _counts(request.GET) | _next_step(request)
        context |= self.admin_site.each_context(request) | self.import_context(request)
        return render(request, f"admin/binder/{self.opts.model_name}/import.html", context)

    def _preview_or_save(self, request: HttpRequest, upload: Upload) -> dict[str, object]:
        plan, previewed = None, request.POST.get("previewed")
        try:
            sheet_import = self.start_import(request, upload)
            plan = sheet_import.plan()
            self._require_permission_for(request, plan)
            is_ready = not plan.problems and not upload.reading.questions
            if is_ready and previewed:
                sheet_import.save(user_id=signed_in_id(request), previewed=previewed)
                return {"is_saved": True}
        except AmbiguousList:
            return {}  # The page shows the questions.
        except Refusal as refusal:
            return {"plan": plan, "refusal": refusal.detail, "is_ready": refusal.code == "stale"}
        return {"plan": plan, "is_ready": is_ready}

    def _require_permission_for(self, request: HttpRequest, plan: Plan[Any]) -> None:
        for model, names in [("performer", plan.new_performers), ("cardset", plan.new_sets)]:
            if names and not request.user.has_perm(f"binder.add_{model}"):
                raise Refusal("forbidden", f"You have no permission to add {', '.join(names)}.")


class CardImportAdmin(ImportAdmin[Character]):
    noun, export_name, export_type = "card", "cards.zip", "application/zip"

    def blank_sheet(self) -> bytes:
        return exports.blank_sheet(cards.HEADINGS, last="credit")

    def export(self) -> bytes:
        return exports.cards_zip()

    def start_import(self, request: HttpRequest, upload: Upload) -> cards.CardImport:
        return cards.CardImport(upload.data, upload.reading, PendingPictures(upload_key(request)))

    def keep_pictures(self, request: HttpRequest, files: list[NamedFile]) -> None:
        if files:
            PendingPictures(upload_key(request)).add(files)

    def import_context(self, request: HttpRequest) -> dict[str, object]:
        key = upload_key(request)
        return {
            "action": f"?pictures={key}",
            "pictures_kept": len(PendingPictures(key).names),
            "max_files": settings.FMSF_MAX_IMPORT_FILES,
            "max_megabytes": settings.FMSF_MAX_IMPORT_BYTES // 2**20,
        }

    def get_urls(self) -> list[URLPattern]:
        thumbnail = require_safe(self.thumbnail_view)
        return [
            self.route("import/<slug:digest>.webp", thumbnail, "thumbnail"),
            *super().get_urls(),
        ]

    def thumbnail_view(self, request: HttpRequest, digest: str) -> HttpResponse:
        self.require_import_permission(request)
        if not (webp := picture_sources.thumbnail(digest)):
            raise Http404
        return HttpResponse(webp, "image/webp")


class EventImportAdmin(ImportAdmin[Event]):
    noun, export_name, export_type = "event", "events.csv", CSV

    def blank_sheet(self) -> bytes:
        return exports.blank_sheet(events.HEADINGS, last="performers")

    def export(self) -> bytes:
        return exports.events_sheet()

    def start_import(self, request: HttpRequest, upload: Upload) -> events.EventImport:
        return events.EventImport(upload.data, upload.reading)


def _counts(sent: Any) -> dict[str, object]:
    numbers = {name: sent.get(name, "")[:6] for name in ("added", "changed")}
    return {name: int(text) if text.isdecimal() else 0 for name, text in numbers.items()}


def _redirect_to_done(request: HttpRequest) -> HttpResponse:
    """Report the preview's counts, so that a second tap, which finds no work, says the same."""
    return redirect(f"{request.path}?{urlencode(_counts(request.POST))}")


def _next_step(request: HttpRequest) -> dict[str, object]:
    """Return the link to what a season still lacks: cards, then events, then its slips."""
    has_cards, has_events = bool(cards.stored_cards()), bool(events.stored_events())
    for is_done, model, page, text in [
        (has_cards, "character", "import", "Import your cards"),
        (has_events, "event", "import", "Import your events"),
        (False, "batch", "season", "Mint a season"),
    ]:
        if not is_done and request.user.has_perm(f"binder.add_{model}"):
            return {"next_url": reverse(f"admin:binder_{model}_{page}"), "next_text": text}
    return {}
