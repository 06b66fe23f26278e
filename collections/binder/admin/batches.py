"""Minting codes, and looking them up."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from binder import codes
from binder.base.admin import ReadOnly
from binder.base.web import public_link
from binder.models import Batch, Code, Redemption
from binder.services.minting import mint_codes

CODES_SHOWN = 50


class MintForm(forms.ModelForm[Batch]):
    count = forms.IntegerField(
        label="Number of codes", min_value=1, max_value=settings.FMSF_MAX_BATCH, initial=20
    )

    class Meta:
        model = Batch
        fields = ["event", "characters", "count", "uses", "valid_from", "valid_through"]
        widgets = {"characters": forms.CheckboxSelectMultiple}


@admin.register(Batch)
class BatchAdmin(admin.ModelAdmin[Batch]):
    list_display = ["__str__", "cards", "uses", "valid_through", "revoked", "minted_at"]
    list_filter = ["event", "revoked"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        return super().get_queryset(request).select_related("event").prefetch_related("characters")

    def get_form(
        self, request: HttpRequest, obj: Batch | None = None, change: bool = False, **kwargs: Any
    ) -> type[forms.ModelForm[Batch]]:
        if obj is None:
            kwargs["form"] = MintForm
        return super().get_form(request, obj, change, **kwargs)

    def get_fields(self, request: HttpRequest, obj: Batch | None = None) -> Any:
        if obj is None:
            return MintForm.Meta.fields
        return ["event", "cards", "its_codes", "uses", "valid_from", "valid_through", "revoked"]

    def get_readonly_fields(self, request: HttpRequest, obj: Batch | None = None) -> list[str]:
        return ["event", "cards", "its_codes"] if obj else []

    def has_delete_permission(self, request: HttpRequest, obj: Batch | None = None) -> bool:
        return False

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if not change:
            mint_codes(batch=form.instance, count=form.cleaned_data["count"])

    def response_add(
        self, request: HttpRequest, obj: Batch, post_url_continue: str | None = None
    ) -> HttpResponse:
        if "_addanother" in request.POST:
            return super().response_add(request, obj, post_url_continue)
        self.message_user(request, "The codes are minted, and listed below.")
        return redirect("admin:binder_batch_change", obj.pk)

    def cards(self, batch: Batch) -> str:
        return ", ".join(character.name for character in batch.characters.all())

    @admin.display(description="Codes")
    def its_codes(self, batch: Batch) -> str:
        shown = batch.codes.annotate(used=Count("redemptions")).order_by("pk")[:CODES_SHOWN]
        context = {"batch": batch, "codes": shown, "total": batch.codes.count()}
        return render_to_string("admin/binder/batch/_codes.html", context)

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        return [
            path("<int:pk>/codes.txt", download, name="binder_batch_codes"),
            *super().get_urls(),
        ]

    def download(self, request: HttpRequest, pk: int) -> HttpResponse:
        batch = get_object_or_404(Batch, pk=pk)
        if not self.has_view_permission(request, batch):
            raise PermissionDenied
        lines = (
            f"{code}\t{public_link(request, code.get_absolute_url())}\n"
            for code in batch.codes.order_by("pk")
        )
        headers = {"Content-Disposition": f'attachment; filename="batch-{batch.pk}.txt"'}
        return HttpResponse(lines, content_type="text/plain; charset=utf-8", headers=headers)


class RedemptionInline(ReadOnly, admin.TabularInline[Redemption, Code]):
    model = Redemption


@admin.register(Code)
class CodeAdmin(ReadOnly, admin.ModelAdmin[Code]):
    list_display = ["__str__", "batch"]
    list_select_related = ["batch__event"]
    list_filter = ["batch__event"]
    search_fields = ["text"]
    search_help_text = "A code, or the start of one, typed any way."
    inlines = [RedemptionInline]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Code], search_term: str
    ) -> tuple[QuerySet[Code], bool]:
        return queryset.filter(text__startswith=codes.normalise(search_term)), False
