from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from fmsf_site import admin_views, views
from fmsf_site.accounts.decorators import not_for_guests
from fmsf_site.monitoring.views import health_page, healthz, metrics

admin.site.site_header = admin.site.site_title = "Five Minute Sword Fight"
admin.site.index_title = "Backstage"

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("favicon.ico", RedirectView.as_view(url="/static/art/crest.svg")),
    path("", include("fmsf_site.userdata.urls")),
    path("", include("fmsf_site.accounts.urls")),
    path("", include("fmsf_site.api_docs")),
    path("", include("binder.urls")),
    path("", include("games.urls")),
    path("", include("games.fencing.urls")),
    path("", include("tournaments.urls")),
    path("admin/login/", not_for_guests("account_login")(admin_views.login)),
    path("admin/health/", health_page, name="health"),
    path("admin/r/<path:content_type_id>/<path:object_id>/", admin_views.view_on_site),
    path("admin/", admin.site.urls),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
