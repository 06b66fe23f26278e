"""Reported names, and groups. The page for a user is in `fmsf_site.userdata.admin`."""

from typing import Any

from allauth.account import admin as allauth_admin
from allauth.mfa import admin as mfa_admin
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.http import HttpRequest, HttpResponse

from fmsf_site.accounts.models import Report
from fmsf_site.accounts.services import moderation
from fmsf_site.core.admin import ReadOnlyMixin

# An account has one address, on its own page.
admin.site.unregister(allauth_admin.EmailAddress)  # type: ignore[attr-defined]
# Its page would show the secrets of two-factor login.
admin.site.unregister(mfa_admin.Authenticator)  # type: ignore[attr-defined]
admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(auth_admin.GroupAdmin):
    def has_module_permission(self, request: HttpRequest) -> bool:
        """Stay out of the menus, since few sites need a group. A user's page links here."""
        return request.path.startswith("/admin/auth/") and super().has_module_permission(request)


@admin.register(Report)
class ReportAdmin(ReadOnlyMixin, admin.ModelAdmin[Report]):
    list_display = ["name", "reason", "reporter", "reported_at", "outcome"]
    list_display_links = None
    list_filter = ["outcome", "reason"]
    list_select_related = ["reporter"]
    search_fields = ["name", "reporter__username"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": "Reported names", "cases": moderation.open_cases()}
        return super().changelist_view(request, context)
