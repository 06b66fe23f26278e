from fmsf_site.openapi.route import Route

ROUTES: dict[str, Route] = {}
