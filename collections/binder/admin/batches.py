"""The admin for batches of codes: add, import, download and revoke them."""

from http import HTTPStatus
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from binder.admin import batch_downloads, booth_links, seasons
from binder.admin.batch_forms import TermsForm, cache_code_list, new_batch_form
from binder.admin.event_filter import EventFilter
from binder.admin.log import LoggedAdmin
from binder.models.batches import Batch
from binder.models.log import Deed
from binder.models.redemptions import Redemption
from binder.models.site_settings import public_site_url
from binder.services import booth
from binder.services.batches import record_download
from binder.services.code_import import preview_codes
from fmsf_site.core.errors import Refusal
from fmsf_site.core.http import public_link, signed_in_id
from fmsf_site.core.qr import make_qr
from fmsf_site.core.spreadsheets.uploads import Upload, preview_context

MAX_CODES_SHOWN = 50


@admin.register(Batch)
class BatchAdmin(LoggedAdmin[Batch]):
    form = TermsForm
    list_display = ["__str__", "kind", "cards", "redeemed", "valid_through", "works", "minted_at"]
    list_filter = [("event", EventFilter), "kind", "revoked"]
    search_fields = ["id__exact", "label", "event__name", "characters__performer"]
    search_help_text = "By the number on a slip, a label, an event or a performer."
    actions = ["revoke"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        batches = super().get_queryset(request)
        return batches.select_related("event").prefetch_related("characters")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        """Count redemptions for this page only. An annotation would count them for every batch."""
        changelist = super().get_changelist_instance(request)
        redemptions = Redemption.objects.filter(code__batch__in=list(changelist.result_list))
        counts = dict(redemptions.values_list("code__batch").annotate(Count("pk")))
        for batch in changelist.result_list:
            batch.redeemed = counts.get(batch.pk, 0)
        return changelist

    def get_form(
        self, request: HttpRequest, obj: Batch | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[Batch]]:
        if obj is None:
            kwargs["form"] = new_batch_form(request)
        return super().get_form(request, obj, change, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Batch | None = None) -> Any:
        if obj is None:
            return new_batch_form(request).Meta.fields
        minutes = ["word_minutes"] if obj.kind == Batch.Kind.WORD else []
        return ["event", "cards", *minutes, *TermsForm.Meta.fields]

    def get_readonly_fields(self, request: HttpRequest, obj: Batch | None = None) -> list[str]:
        return ["event", "cards"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Batch | None = None) -> bool:
        return False

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        try:
            return super().add_view(request, form_url, {"title": new_batch_form(request).title})
        except Refusal as refusal:  # Another request has just saved the same word or list.
            self.message_user(request, f"{refusal.detail} Nothing was saved.", messages.ERROR)
            return redirect("admin:binder_batch_changelist")

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not change:
            self.message_user(request, form.create_codes())

    def response_add(
        self, request: HttpRequest, obj: Batch, post_url_continue: str | None = None
    ) -> HttpResponse:
        if "_addanother" in request.POST and obj.kind != Batch.Kind.IMPORTED:
            return super().response_add(request, obj, post_url_continue)
        return redirect("admin:binder_batch_change", obj.pk)

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        if batch := kwargs.get("obj"):
            context |= {"title": batch.get_kind_display(), **_distribution_context(request, batch)}
        return super().render_change_form(request, context, **kwargs)

    def cards(self, batch: Batch) -> str:
        names = ", ".join(character.name for character in batch.characters.all())
        return f"{batch.pack_size} by lot from: {names}" if batch.pack_size else names

    def redeemed(self, batch: Batch) -> int:
        return getattr(batch, "redeemed", 0)  # Set by `get_changelist_instance`.

    @admin.display(boolean=True, description="Not revoked")
    def works(self, batch: Batch) -> bool:
        return not batch.revoked

    @admin.action(description="Revoke the selected batches", permissions=["change"])
    @transaction.atomic
    def revoke(self, request: HttpRequest, batches: QuerySet[Batch]) -> None:
        for batch in batches.filter(revoked=False):
            self.record(request, Deed.Kind.CHANGED, f"{batch}\nRevoked: no → yes")
        batches.update(revoked=True)
        self.message_user(request, "Their codes have stopped working. Fans keep their cards.")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("season/", view(seasons.mint), name="binder_batch_season"),
            path("season/<int:pk>/", view(seasons.print_run), name="binder_batch_print_run"),
            path("season/<int:pk>/slips.zip", view(seasons.download), name="binder_batch_zip"),
            path(
                "season/<int:pk>/slips.pdf",
                view(seasons.download),
                {"as_zip": False},
                "binder_batch_event_slips",
            ),
            path("booths/", view(booth_links.booth_links), name="binder_batch_booths"),
            path("booths/<int:pk>/", view(booth_links.booth_link), name="binder_batch_booth"),
            path(
                "booths/<int:pk>/link/", view(booth_links.replace), name="binder_batch_booth_link"
            ),
            path("import/", view(self.preview_import), name="binder_batch_import"),
            path("<int:pk>/codes.txt", view(self.download), name="binder_batch_codes"),
            path("<int:pk>/codes.csv", view(self.download), {"ext": "csv"}, "binder_batch_csv"),
            path("<int:pk>/slips.pdf", view(self.download), {"ext": "pdf"}, "binder_batch_slips"),
            path("<int:pk>/link/", view(require_POST(self.new_link)), name="binder_batch_link"),
            *super().get_urls(),
        ]

    def preview_import(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        context = {
            **self.admin_site.each_context(request),
            "title": "Import codes",
            "opts": self.opts,
            **preview_context(request, "codes", _preview_upload),
        }
        return render(request, "admin/binder/batch/import.html", context)

    def download(self, request: HttpRequest, pk: int, ext: str = "txt") -> HttpResponse:
        batch = get_object_or_404(Batch, pk=pk)
        if not self.has_view_permission(request, batch):
            raise PermissionDenied
        response = batch_downloads.respond(request, batch, ext)
        if response.status_code == HTTPStatus.OK:
            what = f"{batch}, as {ext.upper()}"
            record_download(user_id=signed_in_id(request), event=batch.event, what=what)
        return response

    @transaction.atomic
    def new_link(self, request: HttpRequest, pk: int) -> HttpResponse:
        batch = get_object_or_404(Batch.objects.filter(performer=None).exclude(booth_key=""), pk=pk)
        if not self.has_change_permission(request, batch):
            raise PermissionDenied
        booth.replace_link(batch=batch)
        self.record(request, Deed.Kind.CHANGED, f"{batch}\nThe performer's link was replaced")
        ended = "the word is stopped" if batch.kind == Batch.Kind.WORD else "so are its codes"
        self.message_user(
            request,
            f"The performer's page has a new link: open it on the booth's phone. The old link is "
            f"dead, and {ended}. Fans keep their cards, and one who is signing up still gets them.",
        )
        return redirect("admin:binder_batch_change", pk)


def _preview_upload(upload: Upload) -> dict[str, object]:
    preview = preview_codes(upload.data, upload.reading)
    is_ready = preview.spellings and not preview.problems
    return {"list": preview, "key": cache_code_list(preview.spellings) if is_ready else ""}


def _distribution_context(request: HttpRequest, batch: Batch) -> dict[str, object]:
    """Return what the page needs to hand the codes out: the booth's link, or the downloads."""
    if batch.performer_id:
        return {}
    if batch.is_live:
        link = public_link(request, reverse("binder:booth", args=[batch.booth_key]))
        return {"link": link, "qr": make_qr(link)}
    total = batch.codes.count()
    first = list(batch.codes.order_by("pk")[:MAX_CODES_SHOWN].values_list("pk", flat=True))
    return {
        "codes": batch_downloads.codes_with_use_counts(batch).filter(pk__in=first),
        "address": public_site_url(),
        "is_address_fixed": bool(settings.FMSF_PUBLIC_URL),
        "total": total,
        "parts": batch_downloads.slip_ranges(total),
    }
