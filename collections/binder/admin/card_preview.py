"""The base admin for a card of any game, with its live preview."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from binder.admin.log import LoggedAdmin, M
from binder.models.performers import Performer


class CardAdmin(LoggedAdmin[M]):
    """The base admin for a card of any game, with a live preview beside its form."""

    change_form_template = "admin/card_form.html"
    previewed_fields: list[str]
    """The fields whose errors the preview shows. Others may simply not be filled in yet."""

    class Media:
        js = [forms.Script("js/card-preview.js", type="module")]

    def card(self, card: M, /) -> str:
        """Render the card as HTML. It may be unsaved and incomplete."""
        raise NotImplementedError

    def preview_data(self, form: Any) -> dict[str, str]:
        """Return the JSON that js/card-preview.js shows for this form."""
        errors = [error for name in self.previewed_fields for error in form.errors.get(name, [])]
        return {"card": self.card(form.instance), "problem": " ".join(errors)}

    def render_change_form(self, request: HttpRequest, context: Any, **kwargs: Any) -> Any:  # type: ignore[override]
        context["card"] = self.card(context["adminform"].form.instance)
        context["preview_url"] = reverse(f"admin:{self._preview_name()}")
        context["performers"] = Performer.objects.all()
        return super().render_change_form(request, context, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        preview = self.admin_site.admin_view(require_POST(self.preview))
        return [path("preview/", preview, name=self._preview_name()), *super().get_urls()]

    def preview(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) or self.has_change_permission(request)):
            raise PermissionDenied
        form = self.form(request.POST, request.FILES)
        form.full_clean()
        return JsonResponse(self.preview_data(form))

    def _preview_name(self) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_preview"
