from tournaments.models.tables import with_names  # noqa: F401
