from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "fmsf_site.accounts"
    verbose_name = "People"
