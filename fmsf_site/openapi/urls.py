from django.urls import path

from fmsf_site.openapi import views

urlpatterns = [
    path("api/docs/", views.docs, name="api-docs"),
    path("api/docs/ui.js", views.swagger_ui, {"name": "swagger-ui-bundle.js"}, name="swagger-js"),
    path("api/docs/ui.css", views.swagger_ui, {"name": "swagger-ui.css"}, name="swagger-css"),
    path("api/openapi.json", views.schema, name="api-schema"),
]
