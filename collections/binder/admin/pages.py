"""What the admin's own pages about codes share."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def render_page(request: HttpRequest, template: str, title: str, **context: object) -> HttpResponse:
    """Render one of templates/admin/binder/batch/ in the admin's frame."""
    context = {**admin.site.each_context(request), "title": title, **context}
    return render(request, f"admin/binder/batch/{template}", context)
