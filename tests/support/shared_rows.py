"""Rows that a file's tests share, in a transaction that is never committed."""

from django.db import connection


def settle_shared_rows():
    """Clear the work that waits for the commit, which each later rollback would go through again.

    PostgreSQL would check all of the rows' foreign keys each time that a test checks its own.
    """
    connection.check_constraints()
    connection.run_on_commit.clear()
