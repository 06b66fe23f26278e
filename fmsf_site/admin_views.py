from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.contrib.contenttypes.views import shortcut
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect


@secure_admin_login  # type: ignore[untyped-decorator]
def login(request: HttpRequest) -> HttpResponse:
    """Django's own would sign staff in as anybody whose password they had, with no second step."""
    return redirect("admin:index")


@admin.site.admin_view
def view_on_site(request: HttpRequest, content_type_id: str, object_id: str) -> HttpResponse:
    """Django's own sends any staff to any row's address, and the address of a code is the code."""
    try:
        row = ContentType.objects.get(pk=content_type_id).get_object_for_this_type(pk=object_id)
    except (ObjectDoesNotExist, ValidationError, ValueError, AttributeError):
        raise Http404 from None
    is_listed = admin.site.is_registered(type(row))
    if not (is_listed and admin.site.get_model_admin(type(row)).has_view_permission(request, row)):
        raise Http404
    return shortcut(request, content_type_id, object_id)
