"""Copies of the whole site, which open on either database. See docs/backups.md."""
