from typing import Any

from allauth.account import admin as allauth_admin
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from binder.base.web import public_link
from fmsf_site.accounts import recovery
from fmsf_site.accounts.models import ApiToken, User

# An account has one address, on its own page.
admin.site.unregister(allauth_admin.EmailAddress)  # type: ignore[attr-defined]


class ApiTokenInline(admin.TabularInline[ApiToken, User]):
    """Tokens come from `issue_token`. Deleting one here revokes it."""

    model = ApiToken
    readonly_fields = ["issued_at"]
    max_num = 0


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "is_staff", "date_joined"]
    search_fields = ["username", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]
    inlines = [ApiTokenInline]
    actions = ["make_reset_links"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        recovery.forget_old_addresses(user=obj)

    # Whoever can change an account can take it over, or make themselves an owner.
    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = []
        for user in users:
            links.append((user, public_link(request, recovery.reset_path(user=user))))
            self.log_change(request, user, "Made a password reset link.")
        context = {**self.admin_site.each_context(request), "title": "Reset links", "links": links}
        return render(request, "admin/accounts/user/reset_links.html", context)
