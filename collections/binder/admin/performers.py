"""The admin for performers."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from binder.admin.log import LoggedAdmin
from binder.admin.picture_form import UPLOAD_FIELDS, PictureForm
from binder.models.cards import Character
from binder.models.performers import Performer
from binder.presenters.gallery import public_performers


class PerformerForm(PictureForm[Performer]):
    picture_help = "Their page is public, so ask them first."

    class Meta:
        model = Performer
        fields = ["name", "about", *UPLOAD_FIELDS, "picture"]
        widgets = {"about": forms.Textarea({"rows": 8})}
        help_texts = {
            "name": "A new name reaches their cards too. Their page keeps its address.",
            "about": "Plain text for their public page. Line breaks are kept.",
        }


@admin.register(Performer)
class PerformerAdmin(LoggedAdmin[Performer]):
    form = PerformerForm
    unlogged_fields = UPLOAD_FIELDS
    search_fields = ["name"]

    def get_fields(self, request: HttpRequest, obj: Performer | None = None) -> Any:
        if obj and not self.has_change_permission(request, obj):
            return ["name", "about"]
        return [*PerformerForm.Meta.fields, *self.get_readonly_fields(request, obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: Performer | None = None) -> list[str]:
        return ["booth"] if obj and request.user.has_perm("binder.view_batch") else []

    def booth(self, performer: Performer) -> str:
        page = reverse("admin:binder_batch_booth", args=[performer.pk])
        return format_html('<a href="{}">Their booth link</a>', page)

    def get_view_on_site_url(self, obj: Performer | None = None) -> str | None:
        has_page = obj and public_performers().filter(pk=obj.pk).exists()
        return obj.get_absolute_url() if obj and has_page else None

    def has_delete_permission(self, request: HttpRequest, obj: Performer | None = None) -> bool:
        has_cards = obj is not None and Character.objects.filter(performer=obj.name).exists()
        return not has_cards and super().has_delete_permission(request, obj)
