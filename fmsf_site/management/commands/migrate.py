from typing import Any

from django.core.management.commands import migrate

from fmsf_site.backups import automatic, schema
from fmsf_site.backups.transactions import exclusive_transaction
from fmsf_site.core.commands import refusals_as_errors
from fmsf_site.server.startup import has_pending_migrations


class Command(migrate.Command):
    """Django's `migrate`, after a backup and in one transaction.

    Django commits each migration, its record, and the permissions and starter cards that follow,
    one by one. A process that was killed between them would leave a site that cannot start.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        is_dry_run = options["plan"] or options["check_unapplied"]
        if is_dry_run or not (options["app_label"] or has_pending_migrations()):
            super().handle(*args, **options)
            return
        automatic.back_up_before_migrating()
        with refusals_as_errors("Nothing was migrated. {}"), exclusive_transaction():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        schema.check_deferred_constraints(action)
        super().migration_progress_callback(action, *args, **kwargs)
