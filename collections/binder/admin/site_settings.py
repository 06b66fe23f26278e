"""The page on which the owner says whose site it is."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from binder.admin.log import LoggedAdmin
from binder.models.site_settings import SiteSettings, stored_site


@admin.register(SiteSettings)
class SiteSettingsAdmin(LoggedAdmin[SiteSettings]):
    """One form in place of a list. django-solo's own admin would write the row on a GET."""

    change_form_template = "admin/binder/sitesettings/change_form.html"
    fields = ["name", "about", "is_official", "has_fencing", "shows_starter_set"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.change_view)
        only_row = {"object_id": str(SiteSettings.singleton_instance_id)}
        return [path("", view, only_row, name="binder_sitesettings_changelist")]

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return stored_site()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
