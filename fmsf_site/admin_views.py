"""Safer replacements for two of the admin site's own views."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.contrib.contenttypes.views import shortcut
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect


@secure_admin_login  # type: ignore[untyped-decorator]
def login(request: HttpRequest) -> HttpResponse:
    """Use the site's sign-in page. The admin's own would skip two-factor authentication."""
    return redirect("admin:index")


@admin.site.admin_view
def view_on_site(request: HttpRequest, content_type_id: str, object_id: str) -> HttpResponse:
    """Redirect to a row's page, only for staff who may view the row.

    Django's view checks no permission, and the URL of a code gives away the code.
    """
    try:
        row = ContentType.objects.get(pk=content_type_id).get_object_for_this_type(pk=object_id)
    except (ObjectDoesNotExist, ValidationError, ValueError, AttributeError):
        raise Http404 from None
    if not admin.site.is_registered(type(row)):
        raise Http404
    if not admin.site.get_model_admin(type(row)).has_view_permission(request, row):
        raise Http404
    return shortcut(request, content_type_id, object_id)
