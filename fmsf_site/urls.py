from django.contrib import admin
from django.urls import include, path

from binder.views.identity import favicon
from fmsf_site import admin_views, error_views, home
from fmsf_site.accounts.decorators import not_for_guests
from fmsf_site.monitoring.views import health_page, healthz, metrics

admin.site.index_title = "Backstage"

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("favicon.ico", favicon),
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

handler400 = error_views.bad_request
handler404 = error_views.not_found
handler500 = error_views.server_error
