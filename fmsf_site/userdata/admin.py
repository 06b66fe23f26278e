"""The admin's page for a user, which shows and changes things in every app."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import AdminPasswordChangeForm
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse_lazy
from django.utils.text import format_lazy
from django.views.decorators.http import require_POST

from binder.admin.redemptions import RedemptionInline
from fmsf_site.accounts.models import ApiToken, User
from fmsf_site.accounts.services import moderation, passwords, tokens
from fmsf_site.accounts.services.owners import last_owner_guard
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import public_link, refusals_as_messages, signed_in_id
from fmsf_site.userdata import deletion
from tournaments.services import permissions

_GROUPS_LINK = format_lazy(
    '<a href="{}">Groups</a> give staff single rights, such as correcting codes.',
    reverse_lazy("admin:auth_group_changelist"),
)


class ApiTokenInline(admin.TabularInline[ApiToken, User]):
    """Lists and revokes tokens. They are made by their user, or by `issue_token`."""

    model = ApiToken
    readonly_fields = ["name", "issued_at", "last_used_at"]
    max_num = 0
    classes = ["collapse"]


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """Django's form, which can turn a password off, but here not the only owner's."""

    def save(self, commit: bool = True) -> Any:
        with last_owner_guard(user_id=self.user.pk, by=self.user.pk):
            return super().save(commit)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    change_password_form = PasswordForm
    list_display = ["username", "email", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff", "is_superuser", "groups"]
    search_fields = ["username", "email"]
    readonly_fields = ["last_login", "date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser"]}),
        ("More", {"fields": ["groups"], "classes": ["collapse"], "description": _GROUPS_LINK}),
    ]
    inlines = [ApiTokenInline, RedemptionInline]
    actions = ["make_reset_links"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return [*self.readonly_fields, *(["username", "email"] if obj and obj.is_guest else [])]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            super().save_model(request, obj, form, change)
            return
        with last_owner_guard(user_id=obj.pk, by=signed_in_id(request)):
            # The form's fields have to do all that the buttons do.
            who = {"user_id": signed_in_id(request), "player_id": obj.pk}
            if "username" in form.changed_data:
                obj.has_new_name = moderation.rename(**who, name=obj.username).has_new_name
            if "is_active" in form.changed_data:
                (moderation.reinstate if obj.is_active else moderation.suspend)(**who)
            super().save_model(request, obj, form, change)
        passwords.forget_old_addresses(user=obj)

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        if formset.model is ApiToken:
            for row in formset.deleted_forms:
                tokens.revoke(user_id=form.instance.pk, token_id=row.instance.pk)
        super().save_formset(request, form, formset, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the accounts. Django's own list follows foreign keys, which would mislead."""
        return [str(user) for user in objs], {"accounts": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        if obj.pk == signed_in_id(request):  # That page asks for the password.
            raise invalid("Delete your own account from your account page.")
        deletion.delete_account(user_id=obj.pk, by=signed_in_id(request))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset.order_by("pk"):
            self.delete_model(request, user)

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._showing_refusals(super().change_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._showing_refusals(super().delete_view, request, *args, **kwargs)

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._showing_refusals(super().user_change_password, request, *args, **kwargs)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        all_or_none = transaction.atomic(super().response_action)
        return self._showing_refusals(all_or_none, request, *args, **kwargs)

    def _showing_refusals(
        self, view: Callable[..., Any], request: HttpRequest, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        try:
            response: HttpResponse = view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, f"Nothing was saved. {refusal.detail}", messages.ERROR)
            return redirect(request.path)
        return response

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.moderate))
        moderate = path("<int:pk>/moderate/", view, name="accounts_user_moderate")
        return [moderate, *super().get_urls()]

    def moderate(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        with refusals_as_messages(request):
            self.message_user(request, _moderate(request, pk))
        if "from_reports" in request.POST:
            return redirect("admin:accounts_report_changelist")
        return redirect("admin:accounts_user_change", pk)

    # Whoever can change an account can take it over, or make themselves an owner.
    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_delete_permission = has_change_permission

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse:
        links = []
        if users.filter(is_guest=True).exists():
            self.message_user(request, "A guest has no password to reset.", messages.WARNING)
        for user in users.filter(is_guest=False):
            links.append((user, public_link(request, passwords.reset_path(user=user))))
            self.log_change(request, user, "Made a password reset link.")
        context = {**self.admin_site.each_context(request), "title": "Reset links", "links": links}
        return render(request, "admin/accounts/user/reset_links.html", context)


def _moderate(request: HttpRequest, player_id: int) -> str:
    who = {"user_id": signed_in_id(request), "player_id": player_id}
    match request.POST.get("do"):
        case "rename":
            player = moderation.rename(**who, name=request.POST.get("name", ""))
            return f"They are now called {player}, and will be told on their next visit."
        case "suspend":
            return f"{moderation.suspend(**who)} is suspended."
        case "reinstate":
            return f"{moderation.reinstate(**who)} can sign in again."
        case "dismiss":
            return f"{moderation.dismiss(**who)} keeps that name."
        case "appoint":
            return f"{permissions.appoint(**who)} can now set up and run tournaments of their own."
        case "stand-down":
            return f"{permissions.dismiss(**who)} is no longer an organizer."
    raise invalid("Choose what to do with the account.")
