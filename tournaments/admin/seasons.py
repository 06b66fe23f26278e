from django.contrib import admin

from binder.admin.log import LoggedAdmin
from tournaments.models.leaderboards import Season


@admin.register(Season)
class SeasonAdmin(LoggedAdmin[Season]):
    list_display = ["name", "first_day", "last_day"]
    prepopulated_fields = {"slug": ["name"]}
