"""Inspect and rebuild the schema for any set of migrations, such as an old backup's."""

from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from fmsf_site.core.errors import Refusal

Migrations = frozenset[tuple[str, str]]
"""Pairs of app label and migration name."""
Models = dict[str, type[Model]]
"""Models by label, such as `binder.code`."""


def known_migrations() -> Migrations:
    return frozenset(MigrationLoader(None).graph.nodes)


def applied_migrations() -> Migrations:
    """Return the applied migrations, leaving out those of apps that are no longer installed."""
    known = known_migrations()
    apps = {app for app, _ in known}
    applied = frozenset(
        key for key in MigrationRecorder(connection).applied_migrations() if key[0] in apps
    )
    if not applied <= known:
        raise Refusal("too-new", "A newer version has migrated this database. Use that version.")
    return applied


def has_all_dependencies(migrations: Migrations) -> bool:
    nodes = MigrationLoader(None).graph.node_map
    needed = {parent.key for key in migrations for parent in nodes[key].parents}
    return bool(migrations) and needed <= migrations


def models_after(migrations: Migrations) -> Models:
    """Return the historical model of each table that these migrations create."""
    apps = MigrationLoader(None).project_state(sorted(migrations)).apps
    return {
        model._meta.label_lower: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def rebuild(*, old: Models, migrations: Migrations) -> None:
    """Drop the old tables, and create those of these migrations."""
    executor = MigrationExecutor(connection, check_deferred_constraints)
    with connection.schema_editor() as editor:
        for model in old.values():
            table = editor.quote_name(model._meta.db_table)
            editor.execute(editor.sql_delete_table % {"table": table})
    executor.recorder.ensure_schema()
    executor.recorder.flush()
    executor.loader.build_graph()
    in_order = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in in_order if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan)


def apply_remaining() -> None:
    """Apply the remaining migrations, inside the transaction that is open."""
    call_command(_Migrate(), interactive=False, verbosity=0)


def check_deferred_constraints(action: str, *_: Any, **__: Any) -> None:
    """Check constraints after each migration, as a progress callback.

    PostgreSQL will not alter a table with checks pending, and here no commit runs them between
    migrations.
    """
    if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
        connection.check_constraints()


class _Migrate(migrate.Command):
    migration_progress_callback = staticmethod(check_deferred_constraints)
