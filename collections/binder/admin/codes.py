"""The admin for single codes: find a fan's code, and correct what happened to it."""

import difflib
import sys
from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from binder.admin.event_filter import EventFilter
from binder.models.batches import Code
from binder.services import code_corrections
from binder.services.redemptions import refusal_for
from fmsf_site.accounts.services.users import fan_named
from fmsf_site.core import codes
from fmsf_site.core.admin import ROWS_PER_PAGE, ReadOnlyMixin
from fmsf_site.core.errors import Refusal, invalid
from fmsf_site.core.http import refusals_as_messages, signed_in_id

MAX_REDEMPTIONS_SHOWN = 100


@admin.register(Code)
class CodeAdmin(ReadOnlyMixin, admin.ModelAdmin[Code]):
    list_display = ["__str__", "batch", "state"]
    list_select_related = ["batch__event"]
    list_filter = [("batch__event", EventFilter)]
    list_per_page = ROWS_PER_PAGE
    show_full_result_count = False
    ordering = ["-pk"]
    search_fields = ["text"]
    search_help_text = (
        "A code typed any way, its start, or its link. One slip in it does no harm. "
        "Or a fan's name, for the codes that they have redeemed."
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Code], search_term: str
    ) -> tuple[QuerySet[Code], bool]:
        if not search_term:
            return queryset, False
        text = codes.normalise(search_term)
        corrections = codes.typo_corrections(text) | codes.length_corrections(text)
        condition = Q(text__in=corrections) | (_starts_with(text) if text else Q())
        with suppress(Refusal):
            fan = fan_named(search_term, even_suspended=True)
            condition |= Q(pk__in=fan.redemptions.values("code"))
        found = queryset.filter(condition)
        return found if found.exists() else queryset.filter(text__in=_similar_texts(text)), False

    @admin.display(description="A fan is told")
    def state(self, code: Code) -> str:
        refusal = refusal_for(code)
        return refusal.detail if refusal else "It works."

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        code, name = kwargs["obj"], request.GET.get("fan", "")
        redemptions = code.redemptions.select_related("user").prefetch_related("cards")
        found = redemptions.filter(user__username__icontains=name) if name else redemptions
        context |= {
            "title": "Code",
            "state": self.state(code),
            "used": redemptions.count(),
            "redemptions": found.order_by("-pk")[:MAX_REDEMPTIONS_SHOWN],
            "may_correct": _may_correct(request),
        }
        return super().render_change_form(request, context, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        correct = self.admin_site.admin_view(require_POST(self.correct))
        return [path("<int:pk>/correct/", correct, name="binder_code_correct"), *super().get_urls()]

    def correct(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not _may_correct(request):
            raise PermissionDenied
        code = get_object_or_404(Code, pk=pk)
        with refusals_as_messages(request):
            self.message_user(request, _apply_correction(request, code))
        return redirect("admin:binder_code_change", pk)


def _starts_with(text: str) -> Q:
    if connection.vendor == "sqlite":  # Its LIKE ignores case, so cannot use the index.
        return Q(text__gte=text, text__lt=text + chr(sys.maxunicode))
    return Q(text__startswith=text)


def _similar_texts(text: str) -> list[str]:
    """Find stage words and imported codes within a typo of this text.

    They have no check character, but one typo leaves either half of the text intact.
    """
    half = len(text) // 2
    halves = _starts_with(text[:half]) | Q(text__endswith=text[half + 1 :])
    near = Code.objects.exclude(spelling="").filter(halves).values_list("text", flat=True)
    return difflib.get_close_matches(text[:64], near, n=10, cutoff=0.75)


def _may_correct(request: HttpRequest) -> bool:
    return request.user.has_perm("binder.change_code")


def _apply_correction(request: HttpRequest, code: Code) -> str:
    user_id = signed_in_id(request)
    match request.POST.dict():
        case {"give_to": str(name)}:
            code_corrections.give_cards(user_id=user_id, code=code, fan_name=name)
            return "The cards are in that fan's binder."
        case {"take_back": str(number)} if number.isdecimal() and len(number) < 19:
            code_corrections.take_back(user_id=user_id, code=code, redemption_id=int(number))
            return f"The cards are taken back. {_status_message(code)}"
        case {"revoked": ("yes" | "no") as revoked}:
            code_corrections.set_revoked(user_id=user_id, code=code, revoked=revoked == "yes")
            if revoked == "yes":
                return "The code is withdrawn."
            return f"It is restored. {_status_message(code)}"
    raise invalid("Choose what to do with the code.")


def _status_message(code: Code) -> str:
    code.refresh_from_db()
    if refusal := refusal_for(code):
        return f"The code still does not work, and a fan who enters it is told: {refusal.detail}"
    return "The code can be used again."
