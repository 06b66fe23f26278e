from http import HTTPStatus

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.mail import EmailMessage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from fmsf_site import __version__
from fmsf_site.mail import in_sites_name
from fmsf_site.monitoring import health, mail
from fmsf_site.monitoring.metrics import registry


class MailTestForm(forms.Form):
    to = forms.EmailField(label="Send a test mail to")


@admin.site.admin_view
def health_page(request: HttpRequest) -> HttpResponse:
    if not _is_owner(request):
        raise PermissionDenied
    form = MailTestForm(request.POST or None) if settings.FMSF_SENDS_MAIL else None
    if form and form.is_valid():
        to = [form.cleaned_data["to"]]
        try:
            in_sites_name(EmailMessage("a test", "Mail from your site works.", to=to)).send()
        except mail.MailFailed as failure:
            messages.error(request, failure.cause)
        else:
            messages.success(request, "The mail server took it. Look in the inbox, and in spam.")
        return redirect("health")

    rows = [(check.title, check.run()) for check in health.health_checks(request).values()]
    context = {
        **admin.site.each_context(request),
        "title": "Health",
        "rows": sorted(rows, key=lambda row: row[1].state != "bad"),
        "problem_count": sum(result.state == "bad" for _, result in rows),
        "form": form,
        "version": __version__,
    }
    return render(request, "admin/health.html", context)


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    if health.check_database().state == "bad":
        status = HTTPStatus.SERVICE_UNAVAILABLE
        return HttpResponse("The database does not answer.\n", "text/plain", status)
    return HttpResponse("ok\n", "text/plain")


@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.FMSF_METRICS_TOKEN, request.headers.get("Authorization", "")
    if not ((token and constant_time_compare(given, f"Bearer {token}")) or _is_owner(request)):
        text = "Send FMSF_METRICS_TOKEN as a bearer token, or sign in as the owner.\n"
        return HttpResponse(text, "text/plain", HTTPStatus.FORBIDDEN)
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_PLAIN_0_0_4)


def _is_owner(request: HttpRequest) -> bool:
    return admin.site.has_permission(request) and getattr(request.user, "is_superuser", False)
