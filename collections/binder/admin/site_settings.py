"""The page on which the owner says whose site it is."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from binder.admin.log import LoggedAdmin
from binder.admin.picture_form import UPLOAD_FIELDS
from binder.admin.site_settings_form import ADJUSTED, SiteSettingsForm
from binder.models.site_settings import SiteSettings, stored_site


@admin.register(SiteSettings)
class SiteSettingsAdmin(LoggedAdmin[SiteSettings]):
    """One form in place of a list. django-solo's own admin would write the row on a GET."""

    change_form_template = "admin/binder/sitesettings/change_form.html"
    form = SiteSettingsForm
    actions = None
    unlogged_fields = UPLOAD_FIELDS
    fieldsets = [
        (
            "Name and look",
            {"fields": ["name", *UPLOAD_FIELDS, "logo", "colour", "usual_colour"]},
        ),
        ("Your troupe", {"fields": ["about", "shop_link", "contact", "is_official"]}),
        ("What the site offers", {"fields": ["has_fencing", "shows_starter_set"]}),
        ("Printing", {"fields": ["public_address"]}),
    ]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.change_view)
        only_row = {"object_id": str(SiteSettings.singleton_instance_id)}
        return [path("", view, only_row, name="binder_sitesettings_changelist")]

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return stored_site()

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        context |= {"title": "Site settings", "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, **kwargs)

    def response_change(self, request: HttpRequest, obj: SiteSettings) -> HttpResponse:
        messages.success(request, "Your settings are saved.")
        if obj.palette.is_adjusted:
            messages.warning(request, ADJUSTED.format(obj.palette.brand))
        return redirect("admin:index")  # Where the checklist has the next step.

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
